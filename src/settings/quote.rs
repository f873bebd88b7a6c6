//! Text as one word of a shell's command line.

/// Bare where that is safe, else in single quotes, and in `$'…'` where the text would break the line or not show.
pub fn word(text: &str) -> String {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    if !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-.,:/+".contains(c)) {
        return text.to_owned();
    }
    if !text.contains(is_hidden) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    let escaped = |c: char| match c {
        '\n' => r"\n".to_owned(),
        '\\' => r"\\".to_owned(),
        // A shell without this form would end the word at a quote, and run the rest.
        _ if is_hidden(c) || c == '\'' => c.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        _ => c.to_string(),
    };
    format!("$'{}'", text.chars().map(escaped).collect::<String>())
}
