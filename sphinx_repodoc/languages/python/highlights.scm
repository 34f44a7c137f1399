(comment) @c
(string) @s
(interpolation) @n
[(integer) (float)] @m
[(true) (false) (none)] @kc
["import" "from"] @kn
["and" "or" "not" "in" "is"] @ow
[
  "as" "assert" "async" "await" "break" "case" "class" "continue" "def" "del" "elif" "else"
  "except" "finally" "for" "global" "if" "lambda" "match" "nonlocal" "pass" "raise" "return"
  "try" "while" "with" "yield"
] @k
(decorator [(identifier) (attribute)] @nd)
(decorator (call function: (_) @nd))
