[(line_comment) (block_comment)] @c
[(string_literal) (raw_string_literal)] @s
(char_literal) @sc
[(integer_literal) (float_literal)] @m
(boolean_literal) @kc
(primitive_type) @kt
(self) @bp
[(lifetime) (label)] @nl
(metavariable) @nv
[(attribute_item) (inner_attribute_item)] @cp
[(crate) (super) (mutable_specifier)] @k
["use" "mod" "extern"] @kn
[
  "as" "async" "await" "break" "const" "continue" "dyn" "else" "enum" "fn" "for" "if" "impl" "in"
  "let" "loop" "macro_rules!" "match" "move" "pub" "ref" "return" "static" "struct" "trait"
  "type" "union" "unsafe" "where" "while" "yield"
] @k
