//! From a file's bytes to text with plain line ends and spaces.

pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        // Marks left inside by joining files, zero-width spaces, and the DOS end of file.
        .replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}
