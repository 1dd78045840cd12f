use std::path::PathBuf;

use serde_json::Value;

pub(crate) const GOOD: &str = "; Good\n#####\n#@$.#\n#####\n";
pub(crate) const OPEN: &str = "; Open\n## ###\n#@$ .#\n######\n";

/// The built program, or the command in `SOKOFORGE_PROGRAM`, such as another build under an emulator.
pub(crate) fn program() -> std::process::Command {
    let named = std::env::var_os("SOKOFORGE_PROGRAM");
    std::process::Command::new(named.unwrap_or_else(|| env!("CARGO_BIN_EXE_sokoforge").into()))
}

/// A folder to run the program in.
pub(crate) struct Sandbox(tempfile::TempDir);

pub(crate) struct Output {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Sandbox {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            sandbox.write(name, text);
        }
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn run(&self, words: &str) -> Output {
        self.pipe(words, "")
    }

    pub(crate) fn pipe(&self, words: &str, input: &str) -> Output {
        self.call(&words.split(' ').collect::<Vec<_>>(), input)
    }

    pub(crate) fn call(&self, args: &[&str], input: &str) -> Output {
        let mut command = assert_cmd::Command::from_std(program());
        let output = command
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .args(args)
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Output {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    pub(crate) fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each finding of a JSON report as `path:level rule`.
    pub(crate) fn findings(&self) -> Vec<String> {
        let brief = |found: &Value| {
            format!(
                "{}:{} {}",
                found["path"].as_str().unwrap().replace('\\', "/"),
                found["level"],
                found["rule"].as_str().unwrap()
            )
        };
        self.json()["diagnostics"].as_array().unwrap().iter().map(brief).collect()
    }
}
