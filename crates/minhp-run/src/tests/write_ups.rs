//! Notebooks and Markdown.

use serde_json::json;

use super::{assert_each, assert_told, have};

#[test]
fn a_notebook_is_read_by_its_cells() {
    let code = |source: &[&str]| json!({ "cell_type": "code", "source": source });
    let cells = [
        code(&["%matplotlib inline\n", "!pip install absent\n", "import absent\n", "AT = 5"]),
        json!({ "cell_type": "markdown", "source": "def minPoints(g): pass" }),
        code(&["minHealth?"]),
        code(&["%%time\n", "def minHealth(g):\n", "    return g[AT]"]),
        code(&["absent.plot(minHealth([[1]]))"]),
    ];
    if have("python3") {
        let book = json!({ "cells": cells }).to_string();
        assert_each("a.ipynb", &[(&book, "crashes at a.ipynb, cell 4, line 3")]);
    }
    let foreign = json!({ "cells": [], "metadata": { "kernelspec": { "language": "R" } } });
    assert_each("a.ipynb", &[(&foreign.to_string(), "its language is R"), ("{", "cannot read")]);
}

#[test]
fn markdown_is_read_by_its_fences() {
    let text = "# Notes\n```\nneed[i][j] = max(1, ...\n```\n```python\nneed(i, j) = ?\n```\n\
                1. The code:\n   ```Python3 []\n   def minHealth(g):\n       return g[5]\n   ```\n\
                ~~~java\nint minHealth(int[][] g) { return 1; }\n~~~\n";
    if have("python3") {
        assert_told(&[("a.md", text)], None, &["crashes at a.md, line 11", "To check the Java"]);
    }
    if have("gcc") {
        let attempt = |n| {
            format!(
                "```\nint f() {{ return {n}; }}\nint minHealth(int **g, int n, int m) {{ return f(); }}\n```\n"
            )
        };
        let text = format!("```c\nneed[i] = 1;\n```\n{}{}", attempt(1), attempt(2));
        assert_told(&[("a.md", &text)], Some("minHealth@1"), &["gives 1."]);
    }
    assert_each("README.md", &[("Run it:\n```sh\nmake\n```", "has no code")]);
}
