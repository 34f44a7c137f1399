[(simple_symbol) (delimited_symbol) (hash_key_symbol)] @ss
[(instance_variable) (class_variable) (global_variable)] @nv

(module name: (_) @name) @def.namespace @is.open
(class name: (_) @name) @def.class @is.open
(superclass (_) @base)
(body_statement
  (call !receiver method: (_) @_m arguments: (_ [(constant) (scope_resolution)] @base.first))
  (#eq? @_m "include"))
(method name: (_) @name body: (_)? @body) @def.function
(singleton_method object: (self) name: (_) @name body: (_)? @body) @def.function @is.static
(singleton_method object: [(constant) (identifier)] name: (_) @name) @def.function @is.hidden
(singleton_class value: (self)) @scope.static
(singleton_class value: [(constant) (identifier) (call)]) @scope.object
(alias name: (_) @name) @def.function
(call !receiver method: (_) @_m arguments: (_ . (simple_symbol) @name)
  (#eq? @_m "alias_method")) @def.function
(call !receiver method: (_) @_m arguments: (_ (simple_symbol) @name)
  (#any-of? @_m "attr_reader" "attr_accessor")) @def.field
(call !receiver method: (_) @_m arguments: (_ (simple_symbol) @name) (#eq? @_m "attr_writer")
  (#set! suffix "=")) @def.field
(assignment left: (constant) @name right: (_) @value) @def.constant
((method name: (_) @_n) @is.test (#match? @_n "^test_"))
(call !receiver method: (_) @_m arguments: (_ . (string) @name) block: (_) @body
  (#any-of? @_m "it" "specify" "test" "scenario")) @def.test

; A block that defines methods, or that a class's body hands on, may run with any `self`.
(do_block (body_statement [(method) (singleton_method)])) @scope.object
(block (block_body [(method) (singleton_method)])) @scope.object
(call method: (_) @_m block: (_) @scope.object
  (#match? @_m "^(new|(class|module|instance)_(eval|exec))$"))
(class (body_statement (call block: (_) @scope.object)))
(module (body_statement (call block: (_) @scope.object)))

(call !receiver method: (_) @_m arguments: (_ (string . (string_content) @path .) .)
  (#any-of? @_m "require" "load" "autoload")) @import.file
(call !receiver method: (_) @_m arguments: (_ (string . (string_content) @path .))
  (#eq? @_m "require_relative")) @import.beside

(method_parameters (identifier) @local)
(block_parameters (identifier) @local)
(lambda_parameters (identifier) @local)
(destructured_parameter (identifier) @local)
(optional_parameter name: (_) @local)
(keyword_parameter name: (_) @local)
[(splat_parameter (_) @local) (hash_splat_parameter (_) @local) (block_parameter (_) @local)]
(assignment left: (identifier) @local right: (_) @value)
(operator_assignment left: (identifier) @local)
[(left_assignment_list (identifier) @local) (destructured_left_assignment (identifier) @local)]
[(rest_assignment (identifier) @local) (exception_variable (identifier) @local)]
[(for pattern: (identifier) @local) (in_clause pattern: (identifier) @local)]
[(match_pattern pattern: (identifier) @local) (test_pattern pattern: (identifier) @local)]
[(find_pattern (identifier) @local) (parenthesized_pattern (identifier) @local)]
(binary left: (regex) @local.groups operator: "=~")
[(array_pattern (identifier) @local) (as_pattern name: (_) @local)]
[(keyword_pattern key: (_) @local !value) (keyword_pattern value: (identifier) @local)]

(self) @self @k
(identifier) @ref.self
[(constant) (scope_resolution !scope)] @ref
(scope_resolution scope: (_) @object name: (_) @name) @member
(call !receiver method: (_) @callee) @call
(call receiver: (_) @object method: (_) @name) @member @call
(assignment left: (call) @member (#set! suffix "="))
(call receiver: [(constant) (scope_resolution)] @type method: (_) @_m (#eq? @_m "new")) @instance
