//! The manual page and the completions, from the same definitions as the help.

use clap::ArgMatches;

use super::arguments;
use super::failure::Failure;
use super::text::print;

const DESCRIPTION: &str = "Places 1, 2, 3, ... on a grid along a layout, gives each cell a value a(n) by a rule, a \
                           formula or your own terms, and draws it. The commands print the numbers behind a figure.";

pub fn completions(matches: &ArgMatches) -> Result<(), Failure> {
    let shell = *matches.get_one::<clap_complete::Shell>("shell").expect("it is required");
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::program(), "render", &mut script);
    print(|out| out.write_all(&script))
}

/// One page for the program and all its commands.
pub fn man() -> Result<(), Failure> {
    let mut program = arguments::program();
    program.build();
    print(|out| {
        let page = clap_mangen::Man::new(program.clone().long_about(DESCRIPTION));
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        page.render_options_section(out)?;
        for command in program.get_subcommands().filter(|command| command.get_name() != "help") {
            let name = command.get_name();
            writeln!(out, ".SH \"RENDER {}\"\n{}.", name.to_uppercase(), command.get_about().unwrap_or_default())?;
            for usage in command.clone().render_usage().to_string().trim_start_matches("Usage:").lines() {
                writeln!(out, ".PP\n\\fB{}\\fR", usage.trim().replace('-', "\\-"))?;
            }
            let mut options = Vec::new();
            let own = |argument: clap::Arg| {
                let is_shared = argument.is_global_set() || argument.get_id() == "help";
                argument.help_heading(None).hide(is_shared)
            };
            clap_mangen::Man::new(command.clone().mut_args(own)).render_options_section(&mut options)?;
            let options = String::from_utf8_lossy(&options);
            options.lines().filter(|line| !line.starts_with(".SH")).try_for_each(|line| writeln!(out, "{line}"))?;
        }
        let examples = program.get_after_help().unwrap_or_default().to_string();
        writeln!(out, ".SH EXAMPLES\n.nf")?;
        examples.lines().skip(1).try_for_each(|line| writeln!(out, "{}", line.trim().replace('-', "\\-")))?;
        writeln!(out, ".fi\n.SH \"EXIT STATUS\"\n0 on success, 2 for a wrong call, and 1 for anything else.")
    })
}
