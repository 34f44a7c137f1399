(comment) @c
(hash_bang_line) @ch
[(string) (template_string)] @s
(template_substitution) @n
(regex) @sr
(number) @m
[(true) (false) (null) (undefined)] @kc
[(this) (super)] @bp
["import" "export" "from"] @kn
["class" "const" "function" "let" "var" "using"] @kd
["delete" "in" "instanceof" "new" "of" "typeof" "void"] @ow
[
  "as" "async" "await" "break" "case" "catch" "continue" "debugger" "default" "do" "else"
  "extends" "finally" "for" "get" "if" "return" "set" "static" "switch" "throw" "try" "while"
  "with" "yield"
] @k
(decorator [(identifier) (member_expression)] @nd)
(decorator (call_expression function: (_) @nd))
