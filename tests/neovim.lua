-- In a real Neovim: open a pack, get a finding, apply its action, see it clear.
-- Run it with `SOKOFORGE=target/debug/sokoforge nvim --headless --clean -c 'luafile tests/neovim.lua'`.
-- luacheck: read globals vim

---@param count integer
local function await_findings(count)
  local arrived = vim.wait(30000, function()
    return #vim.diagnostic.get(0) == count
  end)
  assert(arrived, "expected " .. count .. " findings")
end

---@param takes_literals boolean Without them the action is a command, and the server asks for the edit.
local function check(takes_literals)
  local path = vim.fn.tempname() .. ".xsb"
  vim.fn.writefile({ "; 😀", "## ##", "#@$.#", "#####" }, path)
  vim.cmd("hide edit " .. path)
  local capabilities = vim.lsp.protocol.make_client_capabilities()
  if not takes_literals then
    capabilities.textDocument.codeAction.codeActionLiteralSupport = nil
  end
  local client = vim.lsp.start_client({
    name = "sokoforge",
    cmd = { vim.env.SOKOFORGE, "lsp" },
    capabilities = capabilities,
  })
  vim.lsp.buf_attach_client(0, client)
  await_findings(1)
  local finding = vim.diagnostic.get(0)[1]
  assert(finding.code == "not-enclosed" and finding.lnum == 1 and finding.col == 2)

  vim.api.nvim_win_set_cursor(0, { 2, 2 })
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {}, only = { "quickfix" } }
  local action = vim.lsp.buf_request_sync(0, "textDocument/codeAction", params, 30000)[client].result[1]
  if takes_literals then
    vim.lsp.util.apply_workspace_edit(action.edit, "utf-16")
  else
    vim.lsp.buf_request_sync(0, "workspace/executeCommand", action, 30000)
  end
  await_findings(0)
  assert(vim.fn.getline(5) == "; sokoforge: allow(not-enclosed)")
end

local passed, problem = pcall(function()
  check(true)
  check(false)
end)
io.stdout:write("neovim: ", passed and "the finding came and cleared" or problem, "\n")
vim.cmd(passed and "quitall!" or "cquit")
