(variable_name) @nv
(php_tag) @cp

(namespace_definition name: (_) @package.section !body)
(namespace_definition name: (_) @name body: (_)) @def.namespace @is.open @is.hidden
[(class_declaration name: (_) @name) (trait_declaration name: (_) @name)] @def.class
(interface_declaration name: (_) @name) @def.interface
(enum_declaration name: (_) @name) @def.enum
[(enum_case name: (_) @name) (const_declaration (const_element . (name) @name))] @def.constant
[(function_definition name: (_) @name return_type: (_)? @type body: (_) @body)
 (method_declaration name: (_) @name return_type: (_)? @type body: (_)? @body)] @def.function
(property_declaration type: (_)? @type (property_element name: (_ (name) @name))) @def.field
(property_promotion_parameter type: (_)? @type name: (_ (name) @name)) @def.field
[(base_clause (_) @base)
 (class_interface_clause (_) @base)
 (use_declaration [(name) (qualified_name)] @base.first)]
((visibility_modifier) @is.private (#eq? @is.private "private"))
(static_modifier) @is.static
(attribute_list) @omit
((method_declaration name: (_) @is.test) (#match? @is.test "^test[A-Z_0-9]"))
((attribute . (name) @is.test) (#eq? @is.test "Test"))
((comment) @_c . (method_declaration name: (_) @is.test) (#match? @_c "@test\\s"))
(program
  (expression_statement
    (function_call_expression function: (name) @_f
      arguments: (_ . (argument [(string) (encapsed_string)] @name) . (argument) @body)) @def.test
    (#any-of? @_f "it" "test")))

(namespace_use_declaration
  (namespace_use_clause . [(name) (qualified_name)] @path alias: (_)? @alias) @import)
(namespace_use_declaration (namespace_name) @path
  (_ (namespace_use_clause . (_) @name alias: (_)? @alias) @import))
(expression_statement
  (_ ["require" "require_once" "include" "include_once"] [
    (string (string_content) @path)
    (binary_expression left: (name) right: (_ . (string_content) @path .))]) @import.beside)

(anonymous_class (declaration_list) @scope.object)
[(anonymous_function) (arrow_function)] @scope
[(simple_parameter type: (_)? @type name: (_) @local)
 (property_promotion_parameter type: (_)? @type name: (_) @local)
 (variadic_parameter name: (_) @local)
 (assignment_expression left: (variable_name) @local right: (_) @value)
 (catch_clause type: (_ . (_) @type .)? name: (_) @local)
 (list_literal (variable_name) @local)
 (by_ref (variable_name) @local)
 (reference_assignment_expression left: (variable_name) @local)
 (foreach_statement "as" [(variable_name) @local (pair (variable_name) @local)])]
[(argument name: (_) @skip) (declare_directive) @skip (use_list) @skip (named_label_statement) @skip
 (goto_statement) @skip]

[(name) (qualified_name) (variable_name)] @ref
((variable_name) @self (#eq? @self "$this"))
([(name) (relative_scope)] @self.type (#any-of? @self.type "self" "static"))
((relative_scope) @super (#eq? @super "parent"))
[(named_type (_) @inner) (optional_type (_) @inner)] @same
[(named_type) (attribute . (_))] @type
[(member_access_expression object: (_) @object name: (name) @name)
 (nullsafe_member_access_expression object: (_) @object name: (name) @name)
 (scoped_property_access_expression scope: (_) @object name: (_ (name) @name))
 (class_constant_access_expression . (_) @object (name) @name .)] @member
[(member_call_expression object: (_) @object name: (name) @name)
 (nullsafe_member_call_expression object: (_) @object name: (name) @name)
 (scoped_call_expression scope: (_) @object name: (name) @name)] @member @call
(function_call_expression function: (_) @callee) @call
(object_creation_expression . [(name) (qualified_name)] @type) @instance
(parenthesized_expression (_) @inner) @same
