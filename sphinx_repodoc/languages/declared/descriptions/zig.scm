(builtin_identifier) @nb

(variable_declaration "var" . (identifier) @name type: (_)? @type) @def.variable
(variable_declaration "const" . (identifier) @name type: (_)? @type) @def.constant
(variable_declaration ["const" "var"] . (identifier) @name "=" . (_) @value) @def
(variable_declaration "const" . (identifier) @name . (_) @value
  . (#match? @value "^(@(import|This)\\([^()]*\\)|\\w+\\.\\w+)[\\w.]*$")) @def.binding
(variable_declaration . (identifier) @name [(struct_declaration) (opaque_declaration)]) @def.struct
(variable_declaration . (identifier) @name [(enum_declaration) (error_set_declaration)]) @def.enum
(variable_declaration . (identifier) @name (union_declaration)) @def.union
; In a struct, a name alone is the type of a tuple's element.
(container_field name: (identifier) @name type: (_) @type) @def.field
[(enum_declaration (container_field name: (identifier) @name) @def.field)
 (union_declaration (container_field name: (identifier) @name) @def.field)]
(function_declaration name: (_) @name type: (_) @type body: (_)? @body) @def.function
(test_declaration [(string) (identifier)] @name (block) @body) @def.test
(source_file (function_declaration name: (_) @is.entry (#eq? @is.entry "main")))

; A function that returns a new struct is a generic type.
(function_declaration name: (_) @name
  body: (block
    (_ (return_expression [(struct_declaration) (union_declaration)] @scope.type)))) @def.type

((builtin_function (builtin_identifier) @_f
   (arguments (string (string_content) @path))) @import.module
  (#eq? @_f "@import"))
((builtin_function (builtin_identifier) @_f
   (arguments (string (string_content) @path))) @import.beside
  (#eq? @_f "@import") (#match? @path "\\.(zig|zon)$"))

[(block) (if_statement) (if_expression) (for_statement) (for_expression) (while_statement)
 (while_expression) (switch_case) (catch_expression)] @scope
[(call_expression (struct_declaration) @scope.object)
 (field_expression (struct_declaration) @scope.object)
 (struct_initializer (struct_declaration) @scope.object)
 (parameter (struct_declaration) @scope.object)
 (function_declaration type: (struct_declaration) @scope.object)
 (error_union_type (struct_declaration) @scope.object)]
[(parameter name: (_) @local type: (_) @type) (payload (identifier) @local)]
[(field_expression !object member: (_) @skip) (block_label) @skip (break_label) @skip
 (error_type) @skip (error_set_declaration (identifier) @skip)]

(identifier) @ref
((builtin_function (builtin_identifier) @_f) @self.type (#eq? @_f "@This"))
(field_expression object: (_) @object member: (_) @name) @member
(call_expression function: (_) @callee) @call
(struct_initializer . (_) @type) @instance
[(pointer_type (_) @inner .) (nullable_type (_) @inner) (error_union_type ok: (_) @inner)
 (try_expression (_) @inner) (null_coercion_expression (_) @inner)
 (dereference_expression (_) @inner) (parenthesized_expression (_) @inner)] @same
