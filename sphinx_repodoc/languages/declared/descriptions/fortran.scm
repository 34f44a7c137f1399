(module (module_statement (name) @name)) @def.namespace
(submodule (submodule_statement (name) @name)) @def.namespace
(program (program_statement (name) @name)) @def.function @is.entry @is.hidden
(block_data (block_data_statement (name) @name)) @def.function @is.hidden
(subroutine (subroutine_statement name: (_) @name)) @def.function
(function (function_statement name: (_) @name)) @def.function
(function (function_statement type: (derived_type name: (_) @type) name: (_) @name)) @def.function
(module_procedure (module_procedure_statement name: (_) @name)) @def.function
(entry_statement name: (_) @name) @def.function
(interface_statement [(name) (operator) (assignment)] @name) @def.function
(interface (interface_statement) @_i [(subroutine) (function)] @is.declaration
  (#not-match? @_i "(?i)^abstract"))
(derived_type_definition (derived_type_statement (type_name) @name)) @def.struct
(base_type_specifier (_) @base)
(derived_type_procedures
  (procedure_statement declarator: (method_name) @name @ref.always) @def.method)
(derived_type_procedures (_ declarator: (_ (binding_name) @name)) @def.method)
(variable_declaration declarator: [
  (identifier) @name (_ . (identifier) @name)
  (_ . (sized_declarator . (identifier) @name))]) @def.variable
(variable_declaration type: (derived_type name: (_) @type) declarator: [
  (identifier) @name (_ . (identifier) @name)
  (_ . (sized_declarator . (identifier) @name))]) @def.variable
(variable_declaration attribute: (_) @_a
  declarator: (_ . [(identifier) @name (sized_declarator . (identifier) @name)])
  (#match? @_a "(?i)^parameter")) @def.constant
(enumerator_statement declarator: [(identifier) @name (_ . (identifier) @name)]) @def.constant
([(type_qualifier) (access_specifier)] @is.public (#match? @is.public "(?i)^public"))
([(type_qualifier) (access_specifier)] @is.private (#match? @is.private "(?i)^private"))
(public_statement (identifier) @public)
(private_statement (identifier) @private)
((private_statement) @private.all (#match? @private.all "(?i)^private\\s*(!|$)"))

((use_statement (module_name) @path) @import.all (#not-match? @import.all "(?i),[\\s&]*only\\s*:"))
(use_statement (module_name) @path (included_items)) @import.only
(use_statement (module_name) @path (included_items (identifier) @name)) @import
(use_statement (module_name) @path [(use_alias (local_name) @alias (identifier) @name)
  (included_items (use_alias (local_name) @alias (identifier) @name))]) @import
(submodule_statement ancestor: (_) @path) @import.all
[(include_statement path: (_) @path) (preproc_include path: (_) @path)] @import.file.all

((program . (_) @_first) @scope (#not-match? @_first "(?i)^program"))
[(block_construct) (associate_statement) (select_type_statement) (select_rank_statement)] @scope
(parameters (identifier) @parameter)
[(function_result (identifier) @local) (parameter_assignment . (identifier) @local)
 (variable_group (identifier) @local) (variable_group (sized_declarator . (identifier) @local))
 (variable_modification (sized_declarator . (identifier) @local))]
(association name: (_) @local selector: (_) @value)
(selector (pointer_association_statement . (identifier) @local))
(_ (type_qualifier) @_q declarator: (identifier) @outer @ref.always @call
  (#match? @_q "(?i)^external"))
; `real f` declares a function if `f` is called, unless it is assigned to as an array or a
; statement function.
(variable_declaration type: (intrinsic_type) @_t !attribute declarator: (identifier) @outer.called
  (#not-match? @_t "(?i)^character"))
(assignment_statement left: (call_expression . (identifier) @assigned.element))
[(keyword_argument name: (_) @skip) (language_binding . (identifier) @skip)]

[(identifier) (type_name) (method_name) (procedure_interface)] @ref
[(derived_type name: (_) @type) (type_statement type: (_) @type)]
(derived_type_member_expression . (_) @object (type_member) @name) @member
[(subroutine_call subroutine: (_) @callee) (call_expression . (_) @callee)] @call
