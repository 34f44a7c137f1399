(package_header (qualified_identifier) @package)
(class_declaration name: (_) @name) @def.class
(class_declaration "interface" name: (_) @name) @def.interface
(class_declaration name: (_) @name (enum_class_body)) @def.enum
(object_declaration name: (_) @name) @def.class
(companion_object) @scope.static
(type_alias type: (_) @name (user_type)? @type) @def.alias
(enum_entry (identifier) @name) @def.constant
(function_declaration name: (_) @name (function_body)? @body) @def.function
(function_declaration name: (_) @name (function_value_parameters)
  . [(user_type) (nullable_type)] @type) @def.function
(function_declaration [(user_type) (nullable_type)] @receiver . name: (_))
(secondary_constructor "constructor" @name) @def.constructor
(property_declaration
  (variable_declaration (identifier) @name [(user_type) (nullable_type)]? @type)) @def.variable
(property_declaration (variable_declaration (identifier) @name) "=" . (_) @value) @def.variable
(property_declaration (modifiers (property_modifier))
  (variable_declaration (identifier) @name)) @def.constant
(property_declaration [(user_type) (nullable_type)] @receiver . (variable_declaration))
(class_parameter ["val" "var"] . (identifier) @name
  . [(user_type) (nullable_type)]? @type) @def.field
(delegation_specifier [(user_type) @base (_ . (user_type) @base)])
(_ (modifiers (visibility_modifier "private") @is.private) [(identifier) (variable_declaration)])
(member_modifier "override") @is.override
(annotation) @omit
((annotation [(user_type) @is.test (_ (user_type) @is.test)])
  (#match? @is.test "^(Parameterized|Repeated)?Test$"))
(source_file (function_declaration name: (_) @is.entry (#eq? @is.entry "main")))

(import (qualified_identifier) @path (identifier)? @alias) @import
(import (qualified_identifier) @path "*") @import.all

[(block) (lambda_literal) (for_statement) (catch_block) (when_expression) (anonymous_function)
 (getter) (setter)] @scope
((lambda_literal) @scope (#set! binds "it"))
([(getter) (setter)] @scope (#set! binds "field"))
; In these, a bare name may be a member of something whose type is not worked out.
[(object_literal (class_body) @scope.object) (enum_entry (class_body) @scope.object)]
(call_expression . [(identifier) @_f (_ (identifier) @_f .) (call_expression . (identifier) @_f)]
  (annotated_lambda (lambda_literal) @scope.object) (#match? @_f "^(apply|run|with|build[A-Z].*)$"))
(function_value_parameters (parameter (identifier) @parameter . (_) @type))
(function_value_parameters (parameter (identifier) @parameter.optional) . "=")
(function_value_parameters (parameter_modifiers (parameter_modifier "vararg"))
  . (parameter (identifier) @parameter.rest))
; Without `val` or `var`, it is seen only while the object is set up.
((class_parameter (identifier) @local.setup . (_) @type) @_p (#not-match? @_p "\\bva[lr] "))
(type_parameter (identifier) @local.type)
[(lambda_parameters (variable_declaration (identifier) @local (_)? @type))
 (multi_variable_declaration (_ (identifier) @local))
 (for_statement (variable_declaration (identifier) @local))
 (when_subject (variable_declaration (identifier) @local))
 (catch_block (identifier) @local . (_) @type)
 (setter (identifier) @local)]
[(value_argument . (identifier) @skip . "=")
 (function_type_parameters (parameter (identifier) @skip))
 (return_expression label: (_) @skip)
 (this_expression (identifier) @skip)
 (companion_object name: (_) @skip)
 (infix_expression . (_) . (identifier) @skip)]

(identifier) @ref
((this_expression) @self (#eq? @self "this"))
((super_expression) @super (#eq? @super "super"))
(user_type) @type
(user_type . (identifier) @inner . (type_arguments)? .) @same
(user_type . (identifier) @object . (identifier) @name . (type_arguments)? .) @member
(user_type (identifier) (identifier) (identifier) @skip)
(user_type . (identifier) (identifier) @skip (identifier))
(navigation_expression . (_) @object (identifier) @name .) @member
(navigation_expression "::" (identifier) @_n (#not-eq? @_n "class")) @call
(callable_reference . (identifier) @callee .) @call
(call_expression . (_) @callee (value_arguments) @arguments) @call
(call_expression . (_) @callee (annotated_lambda) @argument) @call
(call_expression . (call_expression . (_) @callee (value_arguments) @arguments)
  (annotated_lambda) @argument) @call
(as_expression right: (_) @type) @instance
; The grammar reads `!a.b` as `(!a).b`.
[(nullable_type (user_type) @inner) (parenthesized_expression (_) @inner)
 (unary_expression argument: (_) @inner)] @same
