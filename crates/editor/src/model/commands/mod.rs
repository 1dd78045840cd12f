//! Every command. Each part of the editor has a file here with its own: their labels and keys, when
//! they can run, and what they do. Menus, tooltips and the list of keys come from those.

mod design;
mod editing;
mod files;
mod levels;
mod looks;
mod playing;
mod solving;

pub(crate) use self::design::DesignCommand;
pub(crate) use self::editing::EditCommand;
pub(crate) use self::files::FileCommand;
pub(crate) use self::levels::LevelCommand;
pub(crate) use self::looks::ViewCommand;
pub(crate) use self::playing::PlayCommand;
pub(crate) use self::solving::SolveCommand;
use super::{Action, Done, Editor};

const NO_LEVEL: &str = "The pack has no level yet.";
const NEEDS_SOK: &str = "A warehouse run holds only its map and its moves. Save it as .sok first.";

/// The commands of one part.
trait Part: Copy + 'static {
    const ROWS: &[Row<Self>];

    /// Why the mode does not suit it, where its [`Scope`] does not say enough.
    fn wrong_mode(self, _: &Editor) -> Option<&'static str> {
        None
    }

    /// Why it cannot run now, in a sentence or two.
    fn why_not(self, _: &Editor) -> Option<&'static str> {
        None
    }

    /// If it stands for a state, whether that holds.
    fn is_on(self, _: &Editor) -> Option<bool> {
        None
    }

    fn run(self, editor: &mut Editor) -> Done;
}

/// A lone character among the keys is matched as typed text, whatever the keyboard's layout. Commands
/// that share a key are never enabled together.
#[derive(Clone, Copy)]
struct Row<C>(C, Details);

#[derive(Clone, Copy)]
struct Details {
    scope: Scope,
    label: &'static str,
    keys: Keys,
    browser_keys: Keys,
}

type Keys = &'static [&'static str];

/// Where a command's keys work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Everywhere,
    Drawing,
    /// In play and in pull mode.
    Moving,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Platform {
    #[default]
    Desktop,
    Browser,
}

macro_rules! parts {
    ($($name:ident($part:ident)),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($name($part)),*
        }

        /// The names of all commands, for lists of them.
        pub(crate) mod all {
            pub(crate) use super::Command::*;
            $(pub(crate) use super::$part::*;)*
        }

        $(impl From<$part> for Command {
            fn from(command: $part) -> Self {
                Self::$name(command)
            }
        })*

        impl Command {
            pub(crate) fn all() -> impl Iterator<Item = Self> {
                std::iter::empty()$(.chain($part::ROWS.iter().map(|row| row.0.into())))*
            }

            fn details(self) -> Option<Details> {
                match self { $(Self::$name(own) => Some($part::ROWS.iter().find(|it| it.0 == own)?.1)),* }
            }

            fn wrong_mode(self, editor: &Editor) -> Option<&'static str> {
                match self { $(Self::$name(own) => own.wrong_mode(editor)),* }
            }

            fn why_not(self, editor: &Editor) -> Option<&'static str> {
                match self { $(Self::$name(own) => own.why_not(editor)),* }
            }

            fn is_on(self, editor: &Editor) -> Option<bool> {
                match self { $(Self::$name(own) => own.is_on(editor)),* }
            }

            fn run(self, editor: &mut Editor) -> Done {
                match self { $(Self::$name(own) => own.run(editor)),* }
            }
        }
    };
}

parts!(
    Files(FileCommand),
    Edits(EditCommand),
    Levels(LevelCommand),
    Design(DesignCommand),
    Moves(PlayCommand),
    Solver(SolveCommand),
    Looks(ViewCommand)
);

impl<C: Into<Command>> From<C> for Action {
    fn from(command: C) -> Self {
        Self::Command(command.into())
    }
}

impl<C: Copy> Row<C> {
    const fn everywhere(command: C, label: &'static str, keys: Keys) -> Self {
        Self(command, Details { scope: Scope::Everywhere, label, keys, browser_keys: keys })
    }

    const fn drawing(command: C, label: &'static str, keys: Keys) -> Self {
        Self(command, Details { scope: Scope::Drawing, label, keys, browser_keys: keys })
    }

    const fn moving(command: C, label: &'static str, keys: Keys) -> Self {
        Self(command, Details { scope: Scope::Moving, label, keys, browser_keys: keys })
    }

    /// In place of keys that browsers keep for themselves, or that their users expect them to.
    const fn in_browser(self, browser_keys: Keys) -> Self {
        Self(self.0, Details { browser_keys, ..self.1 })
    }
}

impl Command {
    pub(crate) fn scope(self) -> Scope {
        self.details().map_or(Scope::Everywhere, |details| details.scope)
    }

    pub(crate) fn label(self) -> &'static str {
        self.details().map_or("", |details| details.label)
    }

    /// Whether it makes sense there. If not, it is left out of the menus.
    pub(crate) fn exists_on(self, platform: Platform) -> bool {
        match platform {
            Platform::Desktop => self != FileCommand::CopyLink.into(),
            Platform::Browser => self != FileCommand::Quit.into(),
        }
    }

    pub(crate) fn keys(self, platform: Platform) -> Keys {
        match self.details().filter(|_| self.exists_on(platform)) {
            Some(details) if platform == Platform::Browser => details.browser_keys,
            details => details.map_or(&[], |details| details.keys),
        }
    }
}

impl Editor {
    /// One that cannot run says why.
    pub(super) fn run(&mut self, command: Command) -> Done {
        let Some(reason) = self.why_not(command) else { return command.run(self) };
        self.shell.complain(reason);
        Ok(())
    }

    pub(crate) fn is_enabled(&self, command: impl Into<Command>) -> bool {
        self.why_not(command.into()).is_none()
    }

    pub(crate) fn why_not(&self, command: Command) -> Option<&'static str> {
        let is_here = command.exists_on(self.platform);
        let reason = self.wrong_mode(command).or((!is_here).then_some("That does not work here."));
        reason.or_else(|| command.why_not(self))
    }

    pub(crate) fn is_on(&self, command: impl Into<Command>) -> Option<bool> {
        command.into().is_on(self)
    }

    /// Of the commands that share a key, the one that is meant: one that can run, or else one that
    /// belongs to this mode.
    pub(crate) fn meant(&self, commands: impl Iterator<Item = Command>) -> Option<Command> {
        commands.min_by_key(|&it| (!self.is_enabled(it), self.wrong_mode(it).is_some()))
    }

    fn wrong_mode(&self, command: Command) -> Option<&'static str> {
        command.wrong_mode(self).or(match (command.scope(), self.playing.is_drawing()) {
            (Scope::Moving, true) => Some("That works in play (F5) and in pull mode (F6)."),
            (Scope::Drawing, false) => Some("That works while you draw. Esc goes back to drawing."),
            _ => None,
        })
    }
}
