import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const command: string = workspace.getConfiguration("sokoforge").get("path", "sokoforge");
  client = new LanguageClient(
    "sokoforge",
    "Sokoforge",
    { command, args: ["lsp"] },
    { documentSelector: [{ language: "sokoban" }] },
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
