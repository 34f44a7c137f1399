(predefined_type) @kt
(this_type) @bp
(template_literal_type) @s
(template_type) @n
["enum" "interface" "module" "namespace" "type"] @kd
[
  "abstract" "accessor" "asserts" "declare" "global" "implements" "infer" "is" "keyof" "override"
  "private" "protected" "public" "readonly" "satisfies"
] @k
