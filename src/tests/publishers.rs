//! Figures through the programs that journals run.
