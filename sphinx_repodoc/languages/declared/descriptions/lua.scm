(variable_declaration [
  (variable_list name: (_) @name)
  (assignment_statement (variable_list name: (_) @name))]) @def.variable @is.private
(variable_declaration
  (_ (variable_list . name: (_) @name) (expression_list . value: (_) @value))) @def.variable
(variable_declaration
  (_ (variable_list . name: (_) @name)
    (expression_list . [(table_constructor) (function_call)]))) @def.table
(variable_declaration
  (_ (variable_list . name: (_) @name) (expression_list . (function_definition)))) @def.function
(variable_declaration
  (_ (variable_list . name: (_) @name)
    (expression_list . (_) @value (#match? @value "^(require\\b|[\\w.]+\\.\\w+$)")))) @def.binding
(variable_declaration (_ (variable_list . name: (_) @name) (expression_list . (_) @_same))
  (#eq? @name @_same)) @def.binding
(chunk
  (assignment_statement (variable_list . name: (identifier) @name .)
    (expression_list . (table_constructor))) @def.table)
(chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) .)
    (expression_list . (_) @value)) @def.variable)
(chunk
  (assignment_statement
    (variable_list . (dot_index_expression table: (_) @owner field: (_) @name) .)
    (expression_list . (table_constructor))) @def.table)
(function_declaration
  name: [(identifier) @name (_ table: (_) @owner field: (_) @name)]) @def.function
(function_declaration
  name: (method_index_expression table: (_) @owner method: (_) @name)) @def.method
(function_declaration "local" @is.private)
(function_declaration (parameters) @head)
(assignment_statement
  (variable_list . (_ table: (_) @owner field: [(identifier) (string)] @name) @_t)
  (expression_list . (function_definition)) (#not-match? @_t "\\[\\w+\\]$")) @def.function
([(chunk
    (assignment_statement (variable_list . (identifier) @name)
      (expression_list . (function_definition))) @def.function)
  (block
    (assignment_statement (variable_list . (identifier) @name)
      (expression_list . (function_definition))) @def.function)])
((field . name: [(identifier) (string)] @name value: (function_definition)) @def.function
  (#not-match? @def.function "^\\[\\w"))
(function_call name: (identifier) @_f arguments: (_ . (string) @name . (function_definition) @body)
  (#any-of? @_f "it" "test")) @def.test

(function_call name: (identifier) @_f arguments: (_ . (string content: (_) @path) .)
  (#eq? @_f "require")) @import.file
(chunk
  (return_statement
    (expression_list . [(identifier) (function_call) (dot_index_expression)] @export)))
(chunk
  (return_statement
    (_
      (table_constructor [
        (field name: (identifier) @name value: (identifier) @value)
        (field name: (identifier) @name value: (function_definition)) @value] @export))))

; Only the fields of a table that has a name at the top of the file can be linked.
(table_constructor) @scope.object
(chunk [
  (variable_declaration (_ (expression_list . (table_constructor) @scope.value)))
  (assignment_statement (variable_list . [(identifier) (dot_index_expression)] .)
    (expression_list . (table_constructor) @scope.value))])
(chunk
  (variable_declaration
    (_
      (expression_list
        . (function_call name: (identifier) @_f
          arguments: (_ . (table_constructor)
            . (table_constructor
              . (field name: (identifier) @_k value: (identifier) @base) .) @scope.value)))))
  (#eq? @_f "setmetatable") (#eq? @_k "__index"))
; The condition after `until` sees the locals of its loop, so not every block is a scope.
[(function_definition) (for_statement) (repeat_statement) (do_statement) (else_statement)] @scope
[(function_declaration (block) @scope) (function_definition (block) @scope)
 (for_statement (block) @scope) (while_statement (block) @scope) (if_statement (block) @scope)
 (elseif_statement (block) @scope)]
[(parameters name: (_) @local)
 (for_numeric_clause name: (_) @local)
 (for_generic_clause (variable_list name: (_) @local))]
(block (assignment_statement (variable_list name: (identifier) @assigned)))
(field . name: (identifier) @skip . "=")
[(goto_statement) (label_statement) (attribute)] @skip

(identifier) @ref
((identifier) @self (#eq? @self "self"))
[(dot_index_expression table: (_) @object field: (_) @name)
 (method_index_expression table: (_) @object method: (_) @name)] @member
(function_call name: (_) @callee (#not-eq? @callee "setmetatable")) @call
; `setmetatable({}, Class)` has the members of its class.
(function_call name: (identifier) @_f arguments: (_ . (table_constructor) . (identifier) @inner .)
  (#eq? @_f "setmetatable")) @same
