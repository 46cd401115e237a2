//! Reads a command line as Go programs do, for the commands that stand in for them.
//!
//! A flag has one dash or two. Its value follows `=` or a space, even if it begins with a dash. A switch takes a
//! value only after `=`. A repeated flag keeps its last value, unless it is a list. The flags that are honoured are a
//! clap struct, and those that only the real program has are listed in [`Foreign`].

use std::{env, time::Duration};

use clap::{Arg, ArgAction, Command, Parser, error::ErrorKind};
use coracle_schema::go;

/// The flags of the real program that the stand-in does not honour. Names are parted by white space.
pub struct Foreign {
    /// Flags that take a value, and change no answer.
    pub ignored: &'static str,
    /// Switches that change no answer.
    pub ignored_switches: &'static str,
    /// Flags that would change an answer.
    pub refused: &'static [Refused],
    /// If the variable for `--data-dir` is `ETCD_DATA_DIR`, this is `ETCD_`.
    pub variable_prefix: Option<&'static str>,
}

/// Flags that are refused, unless they are given the value that changes nothing.
pub struct Refused {
    pub names: &'static str,
    /// `true` or `false` for switches.
    pub harmless: &'static str,
    /// Completes "--NAME is not supported: ".
    pub why: &'static str,
}

/// Reads the arguments after the command's name. For `--help` or a mistake, it prints and ends the process.
pub fn parse<T: Parser>(arguments: &[String], foreign: &Foreign) -> T {
    try_parse(arguments, foreign).unwrap_or_else(|error| error.exit())
}

fn try_parse<T: Parser>(arguments: &[String], foreign: &Foreign) -> Result<T, clap::Error> {
    let mut command = T::command().no_binary_name(true).args_override_self(true);
    command.build();
    let translated =
        translate(&command, arguments, foreign).map_err(|why| command.error(ErrorKind::InvalidValue, why))?;
    T::from_arg_matches(&command.try_get_matches_from(translated)?)
}

#[derive(Clone, Copy)]
enum Treatment<'a> {
    Honoured(&'a Arg),
    Ignored,
    Refused(&'a Refused),
}

struct Flag<'a> {
    name: &'a str,
    is_switch: bool,
    treatment: Treatment<'a>,
}

fn known_flags<'a>(command: &'a Command, foreign: &'a Foreign) -> Vec<Flag<'a>> {
    let honoured = command.get_arguments().filter_map(|arg| {
        let is_switch = arg.get_num_args().is_some_and(|count| count.min_values() == 0);
        Some(Flag { name: arg.get_long()?, is_switch, treatment: Treatment::Honoured(arg) })
    });
    let ignored = [(foreign.ignored, false, Treatment::Ignored), (foreign.ignored_switches, true, Treatment::Ignored)];
    let refused = foreign.refused.iter().map(|it| (it.names, truth(it.harmless).is_some(), Treatment::Refused(it)));
    let others = ignored.into_iter().chain(refused).flat_map(|(names, is_switch, treatment)| {
        names.split_whitespace().map(move |name| Flag { name, is_switch, treatment })
    });
    honoured.chain(others).collect()
}

/// The honoured flags, as clap reads them. Those from variables come first, so that the command line overrides them.
fn translate(command: &Command, arguments: &[String], foreign: &Foreign) -> Result<Vec<String>, String> {
    let (flags, mut translated) = (known_flags(command, foreign), Vec::new());
    if let Some(prefix) = foreign.variable_prefix {
        for flag in flags.iter().filter(|flag| !matches!(flag.name, "help" | "version")) {
            let variable = format!("{prefix}{}", flag.name.to_uppercase().replace('-', "_"));
            if let Some(value) = env::var(&variable).ok().filter(|value| !value.is_empty()) {
                flag.give(&value, &mut translated).map_err(|why| format!("{why} (set by {variable})"))?;
            }
        }
    }
    let mut arguments = arguments.iter().map(|argument| if argument == "-h" { "--help" } else { argument });
    while let Some(argument) = arguments.next() {
        let text = argument.strip_prefix("--").or(argument.strip_prefix('-'));
        let text = text.ok_or_else(|| format!("{argument:?} is not a flag"))?;
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let flag = flags.iter().find(|flag| flag.name == name);
        let flag = flag.ok_or_else(|| format!("there is no flag --{}", name.escape_debug()))?;
        let value = value.or_else(|| if flag.is_switch { Some("true") } else { arguments.next() });
        flag.give(value.ok_or_else(|| format!("--{name} needs a value"))?, &mut translated)?;
    }
    Ok(translated)
}

impl Flag<'_> {
    fn give(&self, value: &str, translated: &mut Vec<String>) -> Result<(), String> {
        let flag = format!("--{}", self.name);
        let value = match self.is_switch {
            true => truth(value).ok_or_else(|| format!("{flag} is true or false, not {value:?}"))?,
            false => value,
        };
        match self.treatment {
            Treatment::Honoured(arg) if matches!(arg.get_action(), ArgAction::Set | ArgAction::Append) => {
                translated.push(format!("{flag}={value}"));
            }
            Treatment::Honoured(_) => {
                translated.retain(|earlier| *earlier != flag);
                translated.extend((value == "true").then_some(flag));
            }
            Treatment::Refused(refused) if value != refused.harmless => {
                return Err(format!("{flag} is not supported: {}", refused.why));
            }
            Treatment::Refused(_) | Treatment::Ignored => {}
        }
        Ok(())
    }
}

/// A length of time, as Go writes it.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let nanoseconds = go::parse_duration(text).ok().and_then(|nanoseconds| u64::try_from(nanoseconds).ok());
    nanoseconds.map(Duration::from_nanos).ok_or("write it as 90s, 5m or 1h")
}

/// One of Go's spellings of a boolean, as `true` or `false`.
pub fn truth(text: &str) -> Option<&'static str> {
    match text {
        "1" | "t" | "T" | "true" | "TRUE" | "True" => Some("true"),
        "0" | "f" | "F" | "false" | "FALSE" | "False" => Some("false"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Parser)]
    struct Flags {
        #[arg(long, default_value = "")]
        name: String,
        #[arg(long)]
        list: Vec<String>,
        #[arg(long)]
        fast: bool,
    }

    fn read(line: &str) -> String {
        let refused = &[Refused { names: "v2", harmless: "false", why: "it is gone" }];
        let foreign = Foreign { ignored: "log-level", ignored_switches: "quiet", refused, variable_prefix: None };
        match try_parse(&Vec::from_iter(line.split(' ').map(String::from)), &foreign) {
            Ok(Flags { name, list, fast }) => format!("{name} {list:?} {fast}"),
            Err(error) => error.to_string().lines().next().unwrap_or_default().into(),
        }
    }

    #[test]
    fn flags_are_read_as_go_reads_them() {
        for (line, expected) in [
            ("-name a --name=b=c -list x -list=y -fast", r#"b=c ["x", "y"] true"#),
            ("--name --fast", "--fast [] false"),
            ("--fast --fast=0 --quiet --log-level debug --v2=F", " [] false"),
            ("--fast true", r#"error: "true" is not a flag"#),
            ("--fast=yes", r#"error: --fast is true or false, not "yes""#),
            ("--name", "error: --name needs a value"),
            ("-nope", "error: there is no flag --nope"),
            ("-v2", "error: --v2 is not supported: it is gone"),
        ] {
            assert_eq!(read(line), expected, "{line}");
        }
    }
}
