(package_clause name: (_) @package !body)
[(package_clause name: (_) @name body: (_))
 (package_object name: (_) @name)] @def.namespace @is.open @is.hidden
[(class_definition name: (_) @name) (full_enum_case name: (_) @name)] @def.class
(trait_definition name: (_) @name) @def.interface
(object_definition name: (_) @name) @def.object
(enum_definition name: (_) @name) @def.enum
(simple_enum_case name: (_) @name) @def.constant
(type_definition name: (_) @name type: (_)? @type) @def.alias
[(function_definition name: (_) @name return_type: (_)? @type body: (_) @body)
 (function_declaration name: (_) @name return_type: (_)? @type)] @def.function
((function_definition name: (_) @name) @def.constructor (#eq? @name "this"))
[(function_definition !parameters) (function_declaration !parameters)] @is.property
[(val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
 (var_definition pattern: (identifier) @name type: (_)? @type value: (_) @value)
 (val_declaration name: (_) @name type: (_) @type) (var_declaration name: (_) @name type: (_) @type)
 (given_definition name: (_) @name) (class_parameter name: (_) @name type: (_) @type)] @def.variable
(extends_clause [(type_identifier) (generic_type) (stable_type_identifier)] @base.first)
((access_modifier) @is.private (#eq? @is.private "private"))
(modifiers "override" @is.override)
(annotation) @omit
((annotation name: (_) @is.test) (#eq? @is.test "Test"))
(call_expression
  function: (call_expression function: (identifier) @_f arguments: (_ . (string) @name))
  arguments: (_) @body (#any-of? @_f "test" "it" "property")) @def.test
(infix_expression
  left: [
    (string) @name
    (_ right: (string) @name)
    (call_expression arguments: (_ . (string) @name .))]
  operator: (_) @_o right: (block) @body (#any-of? @_o "in" "-")) @def.test

(import_declaration . (identifier) @path (identifier) @last .) @import
(import_declaration . (identifier) @path (identifier)? @last
  . [(namespace_wildcard) (namespace_selectors (namespace_wildcard))]) @import.all
(import_declaration . (identifier) @path (identifier)? @last . [
  (namespace_selectors [(identifier) @name (_ name: (_) @name alias: (_) @alias)])
  (as_renamed_identifier name: (_) @name alias: (_) @alias)]) @import

[(block) (indented_block) (lambda_expression) (case_clause) (for_expression)] @scope
(instance_expression (template_body) @scope.object)
(given_definition body: (with_template_body) @scope.object)
(parameter name: (_) @parameter type: (_) @type)
[(parameter name: (_) @parameter.optional default_value: (_))
 (parameters "implicit" (parameter name: (_) @parameter.optional))]
((parameters) (parameters (parameter name: (_) @parameter.optional)))
(parameter name: (_) @parameter.rest type: (repeated_parameter_type))
[(type_parameters name: (_) @local.type)
 (covariant_type_parameter name: (_) @local.type)
 (contravariant_type_parameter name: (_) @local.type)]
[(lambda_expression parameters: (identifier) @local)
 (binding name: (_) @local type: (_)? @type)
 (self_type . (identifier) @local)
 (typed_pattern pattern: (identifier) @local type: (_) @type)
 (capture_pattern name: (_) @local)
 (identifiers (identifier) @local)]
([(case_clause pattern: (identifier) @local)
  (case_class_pattern pattern: (identifier) @local)
  (tuple_pattern (identifier) @local)
  (infix_pattern (identifier) @local)
  (enumerator . (identifier) @local)
  (repeat_pattern (identifier) @local)]
  (#match? @local "^[a-z_]"))
[(arguments (assignment_expression left: (identifier) @skip))
 (access_qualifier) @skip
 (infix_expression operator: (_) @skip)
 (postfix_expression (identifier) @skip .)
 (interpolated_string_expression interpolator: (_) @skip)]

[(identifier) (type_identifier)] @ref
[(type_identifier) (stable_type_identifier)] @type
(case_class_pattern type: (_) @callee) @call
((identifier) @self (#eq? @self "this"))
((identifier) @super (#eq? @super "super"))
[(field_expression value: (_) @object field: (_) @name)
 (stable_type_identifier . (_) @object (_) @name .)
 (stable_identifier . (_) @object (_) @name .)] @member
(call_expression function: (_) @callee
  arguments: [(arguments) @arguments (block) @argument (case_block) @argument]) @call
(instance_expression . [(type_identifier) (generic_type) (stable_type_identifier)] @type) @instance
[(generic_type type: (_) @inner) (generic_function function: (_) @inner)
 (parenthesized_expression (_) @inner)] @same
