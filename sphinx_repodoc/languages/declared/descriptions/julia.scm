(macro_identifier) @nd

(module_definition name: (_) @name) @def.namespace
; An alternative cannot itself be a list in brackets, so some fragments have none.
$VARIABLES = (identifier) @local.type (binary_expression . (identifier) @local.type)
$TYPE = (identifier) @name
  (parametrized_type_expression . (identifier) @name (curly_expression [$VARIABLES]?))
$HEAD = (type_head [$TYPE (binary_expression . [$TYPE] (_) @base .)])
[(abstract_definition $HEAD) (primitive_definition $HEAD)] @def.type
(struct_definition $HEAD) @def.struct
(struct_definition
  [(identifier) @name (typed_expression . (identifier) @name (_) @type)] @def.field)
(struct_definition
  (assignment . [(identifier) @name (typed_expression . (identifier) @name (_) @type)]) @def.field)

$CALL = (call_expression
  . [
    (identifier) @name
    (operator) @name
    (parametrized_type_expression . (identifier) @name)
    (field_expression value: (_) @owner (_) @name .)
    (parenthesized_expression (_ (_) @owner @name .))]
  . (argument_list))
$SIGNATURE = $CALL
  (typed_expression . $CALL)
  (where_expression . [$CALL (typed_expression . $CALL) (where_expression . $CALL)])
[(function_definition (signature [(identifier) @name $SIGNATURE]))
 (assignment . [$SIGNATURE])] @def.function
(function_definition (signature (identifier) @is.declaration))
(macro_definition (signature $CALL)) @def.macro
[(struct_definition (typed_expression) @head)
 (type_head) @head
 (signature) @head
 (assignment . [(call_expression) (where_expression)] @head)]
(const_statement (assignment . [(identifier) @name (_ . (identifier) @name)])) @def.constant
(const_statement
  (assignment . (identifier) @name [(identifier) (field_expression)] @value .)) @def.constant
(macrocall_expression (macro_identifier) @_m
  (_ . [(identifier) @name (typed_expression . (identifier) @name)]) (#eq? @_m "@enum")) @def.enum
(macrocall_expression (macro_identifier) @_m (_ . (string_literal) @name . (_) @body)
  (#any-of? @_m "@testset" "@testitem")) @def.test
[(source_file (string_literal) @doc) (module_definition (string_literal) @doc)
 (struct_definition (string_literal) @doc)]

(export_statement [(identifier) (macro_identifier)] @public)
(using_statement [(identifier) (scoped_identifier) (import_path)] @path @import.all.itself)
(import_statement [(identifier) (scoped_identifier) (import_path)] @path @import)
(import_statement (import_alias . (_) @path (_) @alias) @import)
(selected_import . (_) @path [
  (identifier) @name (macro_identifier) @name (operator) @name
  (import_alias . (_) @name (_) @alias)]) @import
(call_expression . (identifier) @_f (argument_list . (string_literal . (content) @path .) .)
  (#eq? @_f "include")) @import.beside

[(let_statement)
 (for_statement)
 (while_statement)
 (do_clause)
 (arrow_function_expression)
 (comprehension_expression)
 (catch_clause)
 (function_definition (signature . (argument_list)))] @scope
; Quoted code is run elsewhere.
[(quote_statement) (quote_expression)] @scope.object
(quote_expression (identifier) @skip)
$ONE = (identifier) @local
  (typed_expression . (identifier) @local (_) @type)
  (splat_expression (identifier) @local)
$SEVERAL = $ONE (tuple_expression [$ONE])
$TARGET = [$ONE (open_tuple [$SEVERAL]) (tuple_expression [$SEVERAL])]
[(assignment . $TARGET) (for_binding . $TARGET) (local_statement $TARGET)]
[(let_binding . (identifier) @local)
 (let_statement (identifier) @local)
 (catch_clause . (identifier) @local)
 (arrow_function_expression . (identifier) @local)
 (where_expression . (_) [$VARIABLES (curly_expression [$VARIABLES])])]
$BOUND = [
  (identifier) @parameter
  (typed_expression . (identifier) @parameter (_) @type)
  (unary_typed_expression) @parameter
  (tuple_expression (identifier) @local)
  (tuple_expression) @parameter
  (named_argument . [
    (identifier) @parameter.optional
    (typed_expression . (identifier) @parameter.optional (_) @type)
    (unary_typed_expression) @parameter.optional])
  (splat_expression [
    (identifier) @parameter.rest
    (typed_expression . (identifier) @parameter.rest)
    (unary_typed_expression) @parameter.rest])]
$TAKING = (call_expression (argument_list $BOUND))
$TAKES = $TAKING
  (typed_expression . $TAKING)
  (where_expression . [$TAKING (typed_expression . $TAKING) (where_expression . $TAKING)])
[(signature [$TAKES (argument_list $BOUND)]) (assignment . [$TAKES])]
[(do_clause (argument_list $BOUND)) (arrow_function_expression . (argument_list $BOUND))]
[(named_argument . (identifier) @skip) (named_field . (identifier) @skip)]

[(identifier) (macro_identifier)] @ref
(field_expression value: (_) @object (identifier) @name .) @member
[(call_expression . (_) @callee) (broadcast_call_expression . (_) @callee)
 (macrocall_expression . (_) @callee)] @call
(call_expression . (_) @callee (argument_list) @arguments (do_clause)? @argument
  (#not-match? @arguments "[.]{3}| for ")) @call
(parametrized_type_expression . (_) @inner) @same
