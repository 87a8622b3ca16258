//! On Windows, a double click on the program starts the site for a class and opens it in the browser.

use std::io;
use std::process::ExitCode;

use clap::Parser;
use windows_sys::Win32::System::Console::GetConsoleProcessList;

use super::files::note;
use super::{Cli, Command, Exit, block_on};
use crate::foundation::error::{Error, Result};

/// A shell shares its console with the programs that it starts, while Explorer gives each a console of its own.
pub fn has_happened() -> bool {
    let mut processes = [0; 2];
    #[expect(unsafe_code, reason = "the call writes no more ids than the length that it is given")]
    let sharing = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    std::env::args_os().len() == 1 && sharing <= 1
}

pub fn serve() -> ExitCode {
    let Err(error) = serve_beside_the_program() else {
        return ExitCode::SUCCESS;
    };
    // The window closes with the program, before anyone could read the cause.
    note(format!("error: {error}\nIf outjudge runs in another window, use that one. Press Enter to close this."));
    io::stdin().read_line(&mut String::new()).ok();
    ExitCode::from(2)
}

fn serve_beside_the_program() -> Result<Exit> {
    let program = std::env::current_exe()?.canonicalize()?;
    // Explorer runs a program in a zip from a temporary folder, which it later deletes with the database in it.
    if std::env::temp_dir().canonicalize().is_ok_and(|temporary| program.starts_with(temporary)) {
        return Err(Error::invalid(
            "the site would be lost here. Right-click the zip, choose Extract All, and start it there",
        ));
    }
    std::env::set_current_dir(std::env::current_exe()?.with_file_name(""))?;
    let Cli { installation, command } = Cli::parse_from(["outjudge", "serve", "--listen", "0.0.0.0:8080"]);
    let Command::Serve(serve) = command else {
        return Err(Error::internal("those arguments name another command"));
    };
    let database = std::path::absolute(&installation.db)?;
    block_on(serve.run(&installation, |url| {
        note(format!("\nThe site runs while this window is open. If no browser appears, open {url}"));
        note(format!("All its data is in {}.", database.display()));
        note("To upgrade, put the new outjudge.exe into that folder.\n");
        webbrowser::open(url).ok();
    }))
}
