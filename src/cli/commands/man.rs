//! `man`: the man page, from the clap definition.

use anyhow::Result;

use crate::cli::output;

/// One page, with the options of each command after those of the main one.
pub fn print() -> Result<()> {
    let (cli, out) = (super::definition(), &mut Vec::new());
    let page = clap_mangen::Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in cli.get_subcommands().filter(|command| command.get_name() != "help") {
        output::push_line(out, format_args!(".SH \"numgame {}\"", command.get_name()));
        let is_shared = |heading: &str| heading.starts_with("Rules") || heading == "Limits";
        let own =
            command.clone().mut_args(|arg| match arg.get_help_heading().is_some_and(is_shared) {
                true => arg.hide(true),
                false => arg,
            });
        let (page, mut section) = (clap_mangen::Man::new(own), Vec::new());
        page.render_description_section(&mut section)?;
        page.render_options_section(&mut section)?;
        out.extend(String::from_utf8_lossy(&section).replace(".SH ", ".SS ").bytes());
    }
    page.render_extra_section(out)?;
    output::print(out);
    Ok(())
}
