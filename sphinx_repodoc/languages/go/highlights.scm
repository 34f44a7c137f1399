(comment) @c
[(interpreted_string_literal) (raw_string_literal)] @s
(rune_literal) @sc
[(int_literal) (float_literal) (imaginary_literal)] @m
[(true) (false) (nil) (iota)] @kc
["import" "package"] @kn
["chan" "const" "func" "interface" "map" "struct" "type" "var"] @kd
[
  "break" "case" "continue" "default" "defer" "else" "for" "go" "goto" "if" "range" "return"
  "select" "switch"
] @k
(fallthrough_statement) @k
