[(line_comment) (block_comment)] @c
(string_literal) @s
(character_literal) @sc
[
  (decimal_integer_literal) (hex_integer_literal) (octal_integer_literal) (binary_integer_literal)
  (decimal_floating_point_literal) (hex_floating_point_literal)
] @m
[(true) (false) (null_literal)] @kc
[(integral_type) (floating_point_type) (boolean_type) (void_type)] @kt
[(this) (super)] @k
["import" "package" "module" "requires" "exports" "opens" "uses" "provides"] @kn
[
  "abstract" "class" "enum" "extends" "final" "implements" "interface" "@interface" "native"
  "non-sealed" "permits" "private" "protected" "public" "record" "sealed" "static" "strictfp"
  "synchronized" "throws" "transient" "volatile"
] @kd
[
  "assert" "break" "case" "catch" "continue" "default" "do" "else" "finally" "for" "if"
  "instanceof" "new" "return" "switch" "throw" "try" "when" "while" "yield"
] @k
(annotation "@" @nd name: (_) @nd)
(marker_annotation) @nd
