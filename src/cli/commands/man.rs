//! `man`: the man page, from the clap definition.

use anyhow::Result;
use clap::CommandFactory;

use crate::args::Cli;
use crate::output;

/// One page, with the options of each command after those of the main one.
pub fn render(out: &mut Vec<u8>) -> Result<()> {
    let mut cli = Cli::command();
    cli.build();
    let page = clap_mangen::Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in cli.get_subcommands().filter(|command| command.get_name() != "help") {
        output::push_line(out, format_args!(".SH \"numgame {}\"", command.get_name()));
        let is_own = |arg: &clap::Arg| {
            !arg.get_help_heading()
                .is_some_and(|heading| heading.starts_with("Rules") || heading == "Limits")
        };
        let own = command.clone().mut_args(|arg| if is_own(&arg) { arg } else { arg.hide(true) });
        let (page, mut section) = (clap_mangen::Man::new(own), Vec::new());
        page.render_description_section(&mut section)?;
        page.render_options_section(&mut section)?;
        out.extend(String::from_utf8_lossy(&section).replace(".SH ", ".SS ").bytes());
    }
    Ok(page.render_extra_section(out)?)
}
