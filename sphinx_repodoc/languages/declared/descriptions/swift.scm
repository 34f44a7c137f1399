(class_declaration name: (type_identifier) @name) @def.class
(class_declaration declaration_kind: "struct" name: (_) @name) @def.struct
(class_declaration declaration_kind: "enum" name: (_) @name) @def.enum
(class_declaration declaration_kind: "extension" name: (user_type) @name) @def.extension
(protocol_declaration name: (_) @name) @def.interface
(typealias_declaration (type_identifier) @name (user_type)? @type) @def.alias
(associatedtype_declaration (type_identifier) @name) @def.type
(enum_entry name: (simple_identifier) @name) @def.constant
(function_declaration name: _ @name "(" body: (_) @body) @def.function
(function_declaration name: _ @name "(" "->" . [(user_type) (optional_type)] @type) @def.function
(protocol_function_declaration name: _ @name "(") @def.function
(protocol_function_declaration name: _ @name "(" "->"
  . [(user_type) (optional_type)] @type) @def.function
[(init_declaration "init" @name) (deinit_declaration "deinit" @name)
 (subscript_declaration "subscript" @name)] @def.constructor
[(property_declaration (pattern bound_identifier: (_) @name))
 (protocol_property_declaration (pattern bound_identifier: (_) @name))] @def.variable
(_ (pattern bound_identifier: (_) @name) . (type_annotation (_) @type)) @def.variable
(property_declaration (pattern bound_identifier: (_) @name) . value: (_) @value) @def.variable
(inheritance_specifier inherits_from: (_) @base)
((visibility_modifier) @is.private (#any-of? @is.private "private" "fileprivate"))
(member_modifier "override") @is.override
(property_modifier ["static" "class"]) @is.static
(attribute) @omit
((attribute (user_type) @is.test) (#eq? @is.test "Test"))
((attribute (user_type) @is.entry) (#eq? @is.entry "main"))
(class_body
  (function_declaration name: (simple_identifier) @is.test . "(" . ")" (#match? @is.test "^test")))

(import_declaration (identifier) @path) @import.module

[(statements) (lambda_literal) (for_statement) (if_statement) (while_statement) (switch_entry)
 (catch_block) (computed_property) (willset_didset_block)] @scope
([(computed_setter) (willset_clause)] @scope (#set! binds "newValue"))
((didset_clause) @scope (#set! binds "oldValue"))
((catch_block !error) @scope (#set! binds "error"))
(parameter external_name: (_)? @label name: (simple_identifier) @parameter
  [(user_type) (optional_type) (array_type) (dictionary_type) (function_type)]? @type)
((parameter name: (simple_identifier) @parameter.optional) . "=")
(parameter name: (simple_identifier) @parameter.rest "...")
(type_parameter . (type_identifier) @local.type)
[(lambda_parameter name: (simple_identifier) @local (user_type)? @type)
 (capture_list_item name: (simple_identifier) @local value: (_))
 (computed_setter (simple_identifier) @local)
 (willset_clause (simple_identifier) @local)
 (didset_clause (simple_identifier) @local)
 (pattern (pattern . (simple_identifier) @local .))
 (for_statement (pattern bound_identifier: (_) @local))
 (pattern (pattern bound_identifier: (_) @local))
 (switch_pattern (pattern bound_identifier: (_) @local))
 (catch_block (pattern bound_identifier: (_) @local))
 (if_statement [
   bound_identifier: (_) @local (pattern . (simple_identifier) @local .)
   (pattern bound_identifier: (_) @local)])
 (guard_statement [
   bound_identifier: (_) @local (pattern . (simple_identifier) @local .)
   (pattern bound_identifier: (_) @local)])
 (while_statement bound_identifier: (_) @local)]
; In `if let a = a`, the second `a` is the outer one.
$UNWRAPPED = (value_binding_pattern) . bound_identifier: (_) @local.after . "=" . (_) @value
[(if_statement $UNWRAPPED) (guard_statement $UNWRAPPED)]
(value_argument_label) @label
; Labels, and members of a type that only the context tells.
[(prefix_expression operation: "." target: (_) @skip)
 (_ "." . (simple_identifier) @skip)
 (enum_type_parameters (simple_identifier) @skip)
 (tuple_type_item name: (simple_identifier) @skip)
 (tuple_expression name: (_) @skip)
 (call_suffix name: (_) @skip)
 (constructor_suffix name: (_) @skip)
 (attribute (simple_identifier) @skip)
 (directive) @skip
 (macro_invocation (simple_identifier) @skip)]

[(simple_identifier) (type_identifier)] @ref
(class_declaration declaration_kind: "extension"
  name: (user_type . (type_identifier) @ref.always .))
(self_expression) @self
([(simple_identifier) (type_identifier)] @self.type (#eq? @self.type "Self"))
(super_expression) @super
(user_type) @type
(user_type . (type_identifier) @inner . (type_arguments)? .) @same
(user_type . (type_identifier) @object . (type_identifier) @name . (type_arguments)? .) @member
(user_type (type_identifier) (type_identifier) @skip)
(navigation_expression target: (_) @object suffix: (_ suffix: (simple_identifier) @name)) @member
(call_expression . (_) @callee
  (call_suffix [(value_arguments "(") @arguments (lambda_literal) @argument])) @call
(call_expression . (call_expression . (_) @callee (call_suffix (value_arguments "(") @arguments))
  (call_suffix . (lambda_literal) @argument)) @call
; The grammar reads `a + f(b)` as `(a + f)(b)`.
(call_expression
  . [
    (_ rhs: (_) @callee) (prefix_expression target: (_) @callee)
    (nil_coalescing_expression if_nil: (_) @callee) (ternary_expression if_false: (_) @callee)]
  (call_suffix [(value_arguments "(") @arguments (lambda_literal) @argument])) @call
[(constructor_expression constructed_type: (_) @type) (as_expression (user_type) @type)] @instance
[(optional_type wrapped: (_) @inner) (postfix_expression target: (_) @inner)
 (try_expression expr: (_) @inner) (await_expression expr: (_) @inner)] @same
