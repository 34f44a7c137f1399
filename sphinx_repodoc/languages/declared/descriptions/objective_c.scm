(system_lib_string) @s
["#import" "#include" "#define" "#if" "#ifdef" "#ifndef" "#else" "#elif" "#endif"
 (preproc_directive)] @cp

(class_interface "@interface" . (identifier) @name) @def.class
(class_interface "@interface" . (identifier) @name . "(") @def.extension
(class_implementation "@implementation" . (identifier) @name) @def.extension
(protocol_declaration "@protocol" . (identifier) @name) @def.interface
[(class_interface superclass: (_) @base.first) (protocol_reference_list (identifier) @base)]
(class_interface [superclass: (_) ")"]
  . (parameterized_arguments (type_name (type_identifier) @base)))
[(method_declaration ["+" "-"] . (method_type)? @type . (identifier) @name)
 (method_definition ["+" "-"] . (method_type)? @type . (identifier) @name
   (compound_statement) @body)] @def.method
(class_interface (method_declaration) @is.declaration)
[(method_declaration "+" @is.static) (method_definition "+" @is.static)]
((property_attribute) @is.static (#eq? @is.static "class"))
(method_definition (method_type) . (identifier) @is.test . (compound_statement)
  (#match? @is.test "^test"))
(_
  (struct_declaration (type_identifier)? @type
    (struct_declarator [
      (identifier) @name
      (pointer_declarator declarator: (identifier) @name)
      (function_declarator declarator: (_ (_ declarator: (identifier) @name)))]))) @def.field
(field_declaration
  declarator: [(field_identifier) @name (_ declarator: (field_identifier) @name)]) @def.field
(function_definition
  declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))]
  body: (_) @body) @def.function
(declaration declarator: [
  (function_declarator declarator: (identifier) @name)
  (pointer_declarator
    declarator: (function_declarator
      declarator: (identifier) @name))]) @def.function @is.declaration
(declaration type: (_) @type declarator: [
  (identifier) @name
  (pointer_declarator declarator: (identifier) @name)
  (array_declarator declarator: (identifier) @name)
  (init_declarator declarator: [
    (identifier) @name
    (_ declarator: (identifier) @name)
    (function_declarator declarator: (_ (_ declarator: (identifier) @name)))])]) @def.variable
; `char **a`, `Item *a[3]` and `void (^a)(void)`
$DEEP = (pointer_declarator [
  (pointer_declarator declarator: (identifier) @name)
  (array_declarator declarator: (identifier) @name)])
  (array_declarator (array_declarator declarator: (identifier) @name))
(declaration declarator: [
  $DEEP
  (init_declarator declarator: [$DEEP])
  (function_declarator
    declarator: (parenthesized_declarator (_ declarator: (identifier) @name)))]) @def.variable
(translation_unit (declaration declarator: [(identifier) (pointer_declarator)]) @is.declaration)
((storage_class_specifier) @is.private (#eq? @is.private "static"))
(type_definition declarator: [
  (type_identifier) @name
  (pointer_declarator declarator: (type_identifier) @name)
  (function_declarator declarator: (_ (_ declarator: (type_identifier) @name)))
  (pointer_declarator
    (function_declarator declarator: (_ (_ declarator: (type_identifier) @name))))]) @def.type
(struct_specifier name: (_) @name body: (_)) @def.struct
(enum_specifier name: (_) @name body: (_)) @def.enum
(enumerator name: (_) @name) @def.constant
[(preproc_def name: (_) @name value: (_)) (preproc_function_def name: (_) @name)] @def.macro
((function_definition declarator: (_ declarator: (identifier) @is.entry)) (#eq? @is.entry "main"))

(preproc_include path: (_) @path) @import.file
([(module_import path: (_) @path) (preproc_include path: (system_lib_string) @path)] @import.module
  (#not-match? @path "/"))

[(enumerator_list) @scope.file
 (implementation_definition [(function_definition) (declaration)]) @scope.file]
[(compound_statement) (for_statement) (block_literal) (catch_clause)] @scope
(method_parameter (method_type) @type . (identifier) @local)
[(parameter_declaration type: (_) @type declarator: [
   (identifier) @local
   (_ declarator: (identifier) @local)
   (function_declarator declarator: (_ (_ declarator: (identifier) @local)))])
 (for_statement type: (_) @type
   . [(identifier) @local (pointer_declarator declarator: (identifier) @local)])]
(parameter_declaration declarator: (_ declarator: (_ declarator: (identifier) @local)))
(catch_clause
  (type_name (type_identifier) @type (pointer_declarator declarator: (identifier) @local)))
[(method_declaration (identifier) @skip) (method_definition (identifier) @skip)
 (message_expression method: (_) @skip) (class_interface category: (_) @skip)
 (class_implementation category: (_) @skip) (property_attribute) @skip
 (property_implementation) @skip (selector_expression) @skip (preproc_params) @skip]

[(identifier) (type_identifier)] @ref
(type_identifier) @type
((identifier) @ref.self (#match? @ref.self "^_[a-z]"))
((identifier) @self (#eq? @self "self"))
((type_identifier) @self.type (#eq? @self.type "instancetype"))
((identifier) @super (#eq? @super "super"))
(field_expression argument: (_) @object field: (_) @name) @member
(message_expression receiver: (_) @object . method: (_) @name) @member @call
(call_expression function: (_) @callee) @call
(message_expression receiver: (identifier) @type . method: (_) @_m
  (#any-of? @_m "alloc" "new")) @instance
(message_expression receiver: (message_expression receiver: (identifier) @type . method: (_) @_m)
  (#eq? @_m "alloc")) @instance
(cast_expression type: (_ type: (type_identifier) @type)) @instance
[(method_type (type_name (type_identifier) @inner)) (parenthesized_expression (_) @inner)] @same
