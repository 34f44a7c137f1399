(comment) @c
[(string) (raw_string) (ansi_c_string) (heredoc_body) (heredoc_start) (heredoc_end)] @s
(command_substitution) @n
[(simple_expansion) (expansion)] @nv
(variable_assignment name: (variable_name) @nv)
[(number) (file_descriptor)] @m
["declare" "export" "function" "local" "readonly" "typeset" "unset"] @kd
["case" "do" "done" "elif" "else" "esac" "fi" "for" "if" "in" "select" "then" "until" "while"] @k
