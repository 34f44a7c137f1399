(file_scoped_namespace_declaration name: (_) @package)
(namespace_declaration name: (_) @name) @def.namespace @is.open @is.hidden
[(class_declaration name: (_) @name) (record_declaration name: (_) @name)] @def.class
(struct_declaration name: (_) @name) @def.struct
(interface_declaration name: (_) @name) @def.interface
(enum_declaration name: (_) @name) @def.enum
(delegate_declaration name: (_) @name) @def.type
(enum_member_declaration name: (_) @name) @def.constant
(method_declaration returns: (_) @type name: (_) @name body: (_)? @body) @def.method
(local_function_statement type: (_) @type name: (_) @name body: (_)? @body) @def.function
(constructor_declaration name: (_) @name body: (_)? @body) @def.constructor
(destructor_declaration name: (_) @name) @def.constructor
(operator_declaration operator: _ @name body: (_)? @body) @def.constructor
(conversion_operator_declaration "operator" @name body: (_)? @body) @def.constructor
(indexer_declaration "this" @name) @def.constructor
[(property_declaration type: (_) @type name: (_) @name)
 (event_declaration name: (_) @name)] @def.field
(field_declaration
  (variable_declaration type: (_) @type (variable_declarator name: (_) @name))) @def.field
(field_declaration (modifier "const") (_ (variable_declarator name: (_) @name))) @def.constant
(event_field_declaration (_ (variable_declarator name: (_) @name))) @def.field
(record_declaration (parameter_list (parameter type: (_) @type name: (_) @name) @def.field))
(base_list [(identifier) (generic_name) (qualified_name)] @base)
(primary_constructor_base_type type: (_) @base)
; A member of a class is private unless it says otherwise.
$MEMBERS = (declaration_list
  [(method_declaration) (field_declaration) (property_declaration)] @is.private)
[(class_declaration $MEMBERS) (struct_declaration $MEMBERS) (record_declaration $MEMBERS)]
(modifier "private") @is.private
(modifier ["public" "protected" "internal"]) @is.visible
(modifier "static") @is.static
(modifier "partial") @is.open
(modifier "override") @is.override
(explicit_interface_specifier) @is.hidden
(attribute_list) @omit
((attribute name: (_) @is.test)
  (#match? @is.test "(Fact|Theory|^Test|TestCase|TestCaseSource|TestMethod)$"))
((method_declaration (modifier "static") name: (_) @is.entry) (#eq? @is.entry "Main"))

(using_directive !name [(identifier) (qualified_name)] @path) @import.all
(using_directive "global" !name [(identifier) (qualified_name)] @path) @import.everywhere
(using_directive name: (_) @alias [(identifier) (qualified_name) (generic_name)] @path) @import

[(block) (lambda_expression) (anonymous_method_expression) (for_statement) (foreach_statement)
 (catch_clause) (using_statement) (switch_expression_arm) (query_expression)] @scope
((accessor_declaration name: ["set" "init" "add" "remove"]) @scope (#set! binds "value"))
(parameter type: (_)? @type name: (_) @parameter)
(parameter name: (_) @parameter.optional "=")
(parameter (modifier) @_m name: (_) @parameter.optional (#eq? @_m "this"))
(parameter_list type: (_) @type . name: (_) @parameter.rest)
(type_parameter name: (_) @local.type)
(implicit_parameter) @local
(variable_declaration type: (_) @type (variable_declarator name: (_) @local) (#not-eq? @type "var"))
(variable_declaration type: (implicit_type) (variable_declarator name: (_) @local (_) @value .))
[(declaration_expression type: (_) @type name: (_) @local)
 (declaration_pattern type: (_) @type name: (_) @local)
 (catch_declaration type: (_) @type name: (_) @local)
 (foreach_statement type: (_) @type left: (identifier) @local)]
[(parenthesized_variable_designation name: (_) @local)
 (recursive_pattern name: (_) @local)
 (from_clause name: (_) @local)
 (let_clause . (identifier) @local)
 (join_clause (identifier) @local . "in")
 (join_into_clause (identifier) @local)
 (query_expression (identifier) @local)]

; These name a parameter, a label, or a member of something whose type is not worked out.
[(argument name: (_) @skip)
 (attribute_argument name: (_) @skip)
 (tuple_element name: (_) @skip)
 (labeled_statement . (identifier) @skip)
 (goto_statement . (identifier) @skip)
 (subpattern . (_) @skip . (_))
 (with_initializer . (identifier) @skip)
 (anonymous_object_creation_expression (identifier) @skip . "=")
 (initializer_expression (assignment_expression left: (identifier) @skip))
 (alias_qualified_name) @skip]
(member_binding_expression name: (_) @name) @member
; In `a?.b.c()`, the grammar puts `.b` at the bottom of the chain.
$BOUND = (member_binding_expression) @member
$CALLED = $BOUND (invocation_expression function: $BOUND)
(conditional_access_expression condition: (_) @object [
  $CALLED
  (member_access_expression expression: [$CALLED])
  (invocation_expression function: (member_access_expression expression: [$CALLED]))])

(identifier) @ref
(attribute name: (identifier) @ref @type (#not-match? @ref "Attribute$") (#set! suffix "Attribute"))
"this" @self
"base" @super
[(member_access_expression expression: _ @object name: (_) @name)
 (qualified_name qualifier: (_) @object name: (_) @name)] @member
(invocation_expression function: (_) @callee arguments: (_) @arguments) @call
[(object_creation_expression type: (_) @type) (cast_expression type: (_) @type)
 (as_expression right: (_) @type)] @instance
(generic_name (identifier) @inner (type_argument_list) @arguments) @same
[(nullable_type type: (_) @inner) (parenthesized_expression (_) @inner)
 (postfix_unary_expression (_) @inner "!")] @same
[(type_argument_list (_) @type) (array_type type: (_) @type) (typeof_expression type: (_) @type)
 (type_parameter_constraint type: (_) @type) (tuple_element type: (_) @type)
 (default_expression type: (_) @type)]
