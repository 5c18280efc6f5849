//! Ways to write classic boards as text, each as a function from boards to a file.

use crate::write::{banded, boxes, cells, each_row, matrix, rows, values};

pub type Style = (&'static str, fn(&[String]) -> String);

fn each(boards: &[String], write: impl Fn(usize, &str) -> String) -> String {
    boards
        .iter()
        .enumerate()
        .map(|(index, board)| write(index + 1, board) + "\n")
        .collect()
}

fn list(boards: &[String], between: &str, write: impl Fn(usize, &str) -> String) -> String {
    boards
        .iter()
        .enumerate()
        .map(|(index, board)| write(index, board))
        .collect::<Vec<_>>()
        .join(between)
}

fn quoted(value: i64) -> String {
    if value == 0 {
        "\".\"".into()
    } else {
        format!("\"{value}\"")
    }
}

fn numbered(prefix: &str, range: std::ops::Range<usize>, between: &str) -> String {
    range
        .map(|number| format!("{prefix}{number}"))
        .collect::<Vec<_>>()
        .join(between)
}

pub const LINES: &[Style] = &[
    ("bare", |b| each(b, |_, board| board.into())),
    ("count first", |b| {
        format!("{}\n{}", b.len(), each(b, |_, board| cells(board, "0", "")))
    }),
    ("underscores", |b| each(b, |_, board| cells(board, "_", ""))),
    ("id and rating", |b| {
        each(b, |n, board| {
            format!("{:024x} {board}  7.1", n * 0x9e37_79b9_7f4a)
        })
    }),
    ("prose", |b| {
        each(b, |n, board| {
            format!("Puzzle #{n} (2024-01-15 12:00:00): {board} took 0.25 s, at most")
        })
    }),
    ("sentences", |b| {
        each(b, |_, board| {
            format!("The answer is {}.", cells(board, "0", ""))
        })
    }),
    ("spaced sentences", |b| {
        each(b, |_, board| {
            format!(
                "So the rows are {}.",
                rows(&cells(board, "0", "")).join(", ")
            )
        })
    }),
    ("bold", |b| {
        each(b, |_, board| format!("Answer: **{board}**"))
    }),
    ("bold sentence", |b| {
        each(b, |_, board| format!("**Final answer: {board}**"))
    }),
    ("hash label", |b| {
        each(b, |n, board| format!("#{n} {board}"))
    }),
    ("url", |b| {
        each(b, |n, board| {
            format!("https://example.org/play?bd={board}&n={n}")
        })
    }),
    ("spaced rows", |b| {
        each(b, |n, board| format!("{n} {}", rows(board).join(" ")))
    }),
    ("slashed rows", |b| {
        each(b, |_, board| rows(board).join("/"))
    }),
    ("spaced cells", |b| {
        each(b, |n, board| format!("{n}: {}", cells(board, "0", " ")))
    }),
    ("python lists", |b| {
        each(b, |_, board| matrix(board, quoted).replace('"', "'"))
    }),
    ("python dicts", |b| {
        each(b, |n, board| {
            format!(
                "{{'id': {n}, 'grid': {}}}",
                matrix(board, |v| v.to_string()).replace('0', "None")
            )
        })
    }),
];

pub const GRIDS: &[Style] = &[
    ("compact", |b| {
        each(b, |_, board| each_row(board, |_, row| row.into()))
    }),
    ("rust vectors", |b| {
        each(b, |_, board| {
            let rows = each_row(board, |_, row| {
                format!("    vec![{}],", cells(row, "0", ", "))
            });
            format!("let board = vec![\n{}\n];", rows.trim_end())
        })
    }),
    ("back to back", |b| {
        list(b, "", |_, board| each_row(board, |_, row| row.into()))
    }),
    ("titled", |b| {
        list(b, "", |n, board| {
            format!(
                "Grid {n:02}\n{}",
                each_row(board, |_, row| cells(row, "0", ""))
            )
        })
    }),
    ("blank bands", |b| {
        each(b, |_, board| {
            banded(&each_row(board, |_, row| boxes(row, ".", " ", "  ")), "")
        })
    }),
    ("ruled", |b| {
        each(b, |_, board| {
            banded(
                &each_row(board, |_, row| boxes(row, ".", " ", " | ")),
                "------+-------+------",
            )
        })
    }),
    ("nine dashes", |b| {
        each(b, |_, board| {
            banded(
                &each_row(board, |_, row| boxes(row, ".", "", "!")),
                "---!---!---",
            )
        })
    }),
    ("stars for walls", |b| {
        each(b, |_, board| {
            banded(
                &each_row(board, |_, row| {
                    format!("* {} *", boxes(row, ".", " ", " * "))
                }),
                &"*".repeat(25),
            )
        })
    }),
    ("spaces for blanks", |b| {
        each(b, |_, board| {
            let rule = "+-------+-------+-------+";
            format!(
                "{rule}\n{}{rule}",
                banded(
                    &each_row(board, |_, row| format!(
                        "| {} |",
                        boxes(row, " ", " ", " | ")
                    )),
                    rule
                )
            )
        })
    }),
    ("box drawing", |b| {
        each(b, |_, board| {
            let rule = format!("├{}┤", ["───"; 9].join("┼"));
            format!(
                "{rule}\n{}",
                each_row(board, |_, row| format!(
                    "║ {} ║\n{rule}",
                    boxes(row, " ", " │ ", " ║ ")
                ))
            )
        })
    }),
    ("numbered", |b| {
        each(b, |_, board| {
            let grid = each_row(board, |n, row| {
                format!("{} | {}", n + 1, boxes(row, ".", " ", " | "))
            });
            format!(
                "    1 2 3   4 5 6   7 8 9\n{}",
                banded(&grid, "  +-------+-------+------")
            )
        })
    }),
    ("lettered", |b| {
        each(b, |_, board| {
            each_row(board, |n, row| {
                format!("{} {}", &"ABCDEFGHJ"[n..=n], cells(row, ".", " "))
            })
        })
    }),
    ("row labels", |b| {
        each(b, |_, board| {
            each_row(board, |n, row| {
                format!("- Row {}: {}", n + 1, cells(row, "_", ", "))
            })
        })
    }),
    ("markdown", |b| {
        each(b, |_, board| {
            let grid = each_row(board, |_, row| format!("| {} |", cells(row, " ", " | ")));
            format!(
                "| {} |\n|{}\n{grid}",
                numbered("", 1..10, " | "),
                ":-:|".repeat(9)
            )
        })
    }),
    ("markdown with labels", |b| {
        each(b, |_, board| {
            let grid = each_row(board, |n, row| {
                format!("| **{}** | {} |", n + 1, cells(row, ".", " | "))
            });
            format!(
                "|   | {} |\n|{}\n{grid}",
                numbered("C", 1..10, " | "),
                "---|".repeat(10)
            )
        })
    }),
    ("latex", |b| {
        each(b, |_, board| {
            let grid = each_row(board, |_, row| {
                format!("{} \\\\", cells(row, "", " & ").replace('7', "\\mathbf{7}"))
            });
            format!(
                "\\begin{{array}}{{ccc|ccc|ccc}}\n{}\\end{{array}}",
                banded(&grid, "\\hline")
            )
        })
    }),
    ("html", |b| {
        each(b, |_, board| {
            format!(
                "<table>\n{}</table>",
                each_row(board, |_, row| format!(
                    "<tr><td>{}</td></tr>",
                    cells(row, "", "</td><td>")
                ))
            )
        })
    }),
    ("bullets", |b| {
        each(b, |_, board| {
            each_row(board, |_, row| format!("- {}", cells(row, "0", " ")))
        })
    }),
    ("remarks", |b| {
        each(b, |_, board| {
            each_row(board, |n, row| {
                format!("Line {}: {} (checked)", n + 1, cells(row, ".", " "))
            })
        })
    }),
    ("words around", |b| {
        each(b, |_, board| {
            format!(
                "Solution: {}<|end|>",
                each_row(board, |_, row| cells(row, "0", " ")).trim_end()
            )
        })
    }),
    ("bracketed cells", |b| {
        each(b, |_, board| {
            each_row(board, |_, row| format!("[{}]", cells(row, " ", "][")))
        })
    }),
    ("bold givens", |b| {
        each(b, |_, board| {
            each_row(board, |_, row| {
                format!("| **{}** |", cells(row, ".", "** | **")).replace("**.**", ".")
            })
        })
    }),
    ("c", |b| {
        each(b, |_, board| {
            format!(
                "int grid[9][9] = {};",
                matrix(board, |v| v.to_string())
                    .replace("], ", "],\n")
                    .replace('[', "{")
                    .replace(']', "}")
            )
        })
    }),
    ("semicolons", |b| {
        each(b, |_, board| each_row(board, |_, row| cells(row, "", ";")))
    }),
    ("tabs", |b| {
        each(b, |_, board| each_row(board, |_, row| cells(row, "", "\t")))
    }),
    ("empty sheet rows", |b| {
        list(b, ",,,,,,,,\n", |n, board| {
            format!(
                "Board {n},,,,,,,,\n{}",
                each_row(board, |_, row| cells(row, "0", ","))
            )
        })
    }),
    ("trailing commas", |b| {
        each(b, |_, board| {
            each_row(board, |_, row| cells(row, "0", ",") + ",")
        })
    }),
    ("pandas", |b| {
        each(b, |_, board| {
            format!(
                ",{}\n{}",
                numbered("", 0..9, ","),
                each_row(board, |n, row| format!("{n},{}", cells(row, "0", ",")))
            )
        })
    }),
    ("leetcode", |b| {
        each(b, |_, board| {
            format!(
                "Input: board = \n{}\nOutput: true",
                matrix(board, quoted).replace("], ", "]\n,")
            )
        })
    }),
    ("numpy", |b| {
        each(b, |_, board| {
            format!(
                "array({}, dtype=int8)",
                matrix(board, |v| v.to_string()).replace("], ", "],\n       ")
            )
        })
    }),
    ("java", |b| {
        each(b, |_, board| {
            format!(
                "char[][] b = {{\n{}}};",
                each_row(board, |_, row| format!(
                    "  {{'{}'}},",
                    cells(row, ".", "','")
                ))
            )
        })
    }),
    ("sdk", |b| {
        list(b, "", |_, board| {
            format!(
                "[Puzzle]\n{}[Colours]\n{}",
                each_row(board, |_, row| row.into()),
                ".2111.2..\n".repeat(9)
            )
        })
    }),
];

pub const RECORDS: &[Style] = &[
    ("csv", |b| {
        format!(
            "id,clues,rating\n{}",
            each(b, |n, board| format!("{n},{board},1.5"))
        )
    }),
    ("tsv with a title", |b| {
        format!(
            "My boards\n\nname\tgrid\t\n{}",
            each(b, |n, board| format!("no. {n}\t{board}\t"))
        )
    }),
    ("quoted csv", |b| {
        format!(
            "\"note\";\"grid\"\n{}",
            each(b, |_, board| format!(
                "\"a;\n\"\"b\"\"\";\"{}\"",
                rows(board).join("\n")
            ))
        )
    }),
    ("a cell a field", |b| {
        each(b, |_, board| cells(board, "0", ","))
    }),
    ("a cell a column", |b| {
        format!(
            "id,{},level\n{}",
            numbered("c", 0..81, ","),
            each(b, |n, board| format!("{n},{},3", cells(board, "0", ",")))
        )
    }),
    ("json rows", |b| {
        each(b, |_, board| format!("[{:?}]", rows(board)))
    }),
    ("jsonl", |b| {
        each(b, |n, board| {
            format!(
                r#"{{"id": {n}, "meta": {{"tags": ["a", 1]}}, "cells": {:?}}}"#,
                values(board)
            )
        })
    }),
    ("json document", |b| {
        format!(
            "{{\"boards\": [\n{}\n]}}\n",
            list(b, ",\n", |n, board| format!(
                "{{\"id\": {n},\n\"grid\": {}}}",
                matrix(board, |v| v.to_string()).replace('0', "null")
            ))
        )
    }),
    ("json on one line", |b| {
        format!("[{}]\n", list(b, ",", |_, board| matrix(board, quoted)))
    }),
    ("json by column", |b| {
        format!(
            "{{\"puzzle\": {{{}}}}}\n",
            list(b, ",", |n, board| format!("\"{n}\": {board:?}"))
        )
    }),
    ("json test cases", |b| {
        format!(
            "[{}]\n",
            list(b, ",\n", |n, board| format!(
                "[\"case {n}\", {:?}, true]",
                rows(board)
            ))
        )
    }),
    ("json strings", |b| format!("{b:#?}\n")),
    ("json by id", |b| {
        format!(
            "{{\n{}\n}}\n",
            list(b, ",\n", |n, board| format!("\"p{n}\": {board:?}"))
        )
    }),
    ("json records by id", |b| {
        let record =
            |n, board: &str| format!("\"p{n}\": {{\"level\": 1, \"grid\": {:?}}}", rows(board));
        format!("{{\n{}\n}}\n", list(b, ",\n", record))
    }),
    ("json split", |b| {
        let data = list(b, ",\n", |n, board| format!("[{n}, {board:?}, null]"));
        format!("{{\"columns\": [\"id\", \"puzzle\", \"note\"], \"data\": [\n{data}]}}\n")
    }),
    ("jsonl strings", |b| {
        each(b, |n, board| {
            format!("{{\"id\":{n},\"source\":\"web\",\"puzzle\":{board:?}}}")
        })
    }),
    ("jsonl with a mask", |b| {
        each(b, |_, board| {
            format!(
                "{{\"grid\": {}, \"mask\": {:?}}}",
                matrix(board, |v| v.to_string()),
                [[0, 1, 1].repeat(27)][0]
            )
        })
    }),
    ("chat", |b| {
        each(b, |_, board| {
            let prompt = format!(
                "Solve this:\n{}",
                each_row(board, |_, row| cells(row, "0", " "))
            );
            format!(
                r#"{{"messages": [{{"role": "system", "content": "Use 1 to 9."}}, {{"role": "user", "content": {prompt:?}}}]}}"#
            )
        })
    }),
    ("csv with no header", |b| {
        each(b, |n, board| format!("a{n},{},easy", cells(board, "0", "")))
    }),
    ("csv of prompts", |b| {
        format!(
            "id,prompt\n{}",
            each(b, |n, board| format!("{n},\"Solve, please: {board}\""))
        )
    }),
    ("xml text", |b| {
        format!(
            "<?xml version=\"1.0\"?>\n<all>\n{}</all>\n",
            each(b, |n, board| format!("<puzzle id=\"{n}\">{board}</puzzle>"))
        )
    }),
    ("xml rows", |b| {
        format!(
            "<?xml version=\"1.0\"?>\n<all>{}</all>\n",
            each(b, |_, board| format!(
                "<grid>{}</grid>",
                each_row(board, |_, row| format!("<row>{row}</row>"))
            ))
        )
    }),
    ("opensudoku", |b| {
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>A &amp; B</name>\n{}</opensudoku>\n",
            each(b, |_, board| format!(
                "<game data='{}'/>",
                cells(board, "0", "")
            ))
        )
    }),
];

pub fn all() -> impl Iterator<Item = &'static Style> {
    LINES.iter().chain(GRIDS).chain(RECORDS)
}
