//! Matches, files and analysis, through the command line.
