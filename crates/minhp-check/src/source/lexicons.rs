//! The lexicon of each language.

#![allow(missing_docs, reason = "each is named for its language")]

use super::lexer::Lexicon;

pub static PYTHON: Lexicon = Lexicon {
    line_comment: "#",
    long_strings: &[("\"\"\"", "\"\"\""), ("'''", "'''")],
    has_single_quotes: true,
    has_patterns: false,
    keywords: "False None True and as assert break class continue def del elif else except finally \
        for from global if import in is lambda nonlocal not or pass raise return try while with \
        yield int float",
    has_blocks: false,
    has_references: false,
    infinity: "float('inf')",
    larger: "max(#, $)",
    reversed: "reversed($)",
};

pub static JAVASCRIPT: Lexicon = Lexicon {
    long_strings: &[("`", "`")],
    has_single_quotes: true,
    has_patterns: true,
    keywords: "async await break case catch class const continue do else export false for \
        function if import in let new null of return static switch throw true try typeof undefined \
        var while",
    infinity: "Infinity",
    larger: "Math.max(#, $)",
    ..C
};

pub static C: Lexicon = Lexicon {
    line_comment: "//",
    long_strings: &[("R\"(", ")\"")],
    has_single_quotes: false,
    has_patterns: false,
    keywords: "auto bool break case char class const constexpr continue define delete do double \
        else false float for if include inline int long namespace new nullptr private public \
        return short signed size_t sizeof static struct switch template true typedef typename \
        unsigned using void while",
    has_blocks: true,
    has_references: false,
    infinity: "1000000000",
    larger: "fmax(#, $)",
    reversed: "$",
};

pub static CPP: Lexicon = Lexicon { has_references: true, larger: "max(#, $)", ..C };

pub static JAVA: Lexicon = Lexicon {
    long_strings: &[("\"\"\"", "\"\"\"")],
    keywords: "boolean break case catch char class continue do double else false final for if \
        import int long new null package private public return static switch throws true try var \
        void while",
    larger: "Math.max(#, $)",
    ..C
};

pub static CSHARP: Lexicon = Lexicon {
    long_strings: &[("\"\"\"", "\"\"\""), ("@\"", "\""), ("@$\"", "\"")],
    keywords: "bool break case class const continue do double else false for foreach if in int \
        long namespace new null out private public readonly ref return static string switch true \
        using var void while",
    larger: "Math.Max(#, $)",
    ..C
};

pub static GO: Lexicon = Lexicon {
    long_strings: &[("`", "`")],
    keywords: "bool break case const continue else false for func if import int int32 int64 map \
        nil package range return string struct switch true type var",
    larger: "max(#, $)",
    ..C
};

pub static RUST: Lexicon = Lexicon {
    long_strings: &[("r#\"", "\"#"), ("r##\"", "\"##"), ("\"", "\"")],
    keywords: "as bool break const continue else false fn for i32 i64 if impl in let loop match \
        mod mut pub return static struct true use usize where while",
    larger: "std::cmp::max(#, $)",
    reversed: "$.rev()",
    ..C
};
