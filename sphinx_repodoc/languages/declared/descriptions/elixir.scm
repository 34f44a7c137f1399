[(atom) (quoted_atom) (keyword)] @ss
[(sigil) (charlist)] @s
((call target: (identifier) @k)
  (#match? @k "^def(p|module|macrop?|guardp?|delegate|protocol|impl|struct|exception)?$"))
((call target: (identifier) @k)
  (#match? @k "^(alias|import|require|use|case|cond|if|unless|for|with|quote|raise|try|receive)$"))

(call target: (_) @_d (arguments . (alias) @name)
  (#any-of? @_d "defmodule" "defprotocol")) @def.namespace
(call target: (_) @_d (arguments . (alias) @name @base)
  (#eq? @_d "defimpl")) @def.namespace @is.hidden
(call target: (identifier) @_d
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name (arguments) @arguments)
    (binary_operator
      left: [(identifier) @name (call target: (identifier) @name (arguments) @arguments)]
      operator: "when")])
  (#match? @_d "^def(p|macrop?|guardp?|delegate|np?)?$")) @def.function
(call target: (identifier) @_d (arguments . (_) @head)
  (#match? @_d "^def(p|macrop?|guardp?|delegate|np?)?$"))
((call target: (identifier) @is.private)
  (#any-of? @is.private "defp" "defmacrop" "defguardp" "defnp"))
(call target: (_) @_d (do_block (call) @is.declaration) (#eq? @_d "defprotocol"))
(unary_operator
  operand: (call target: (_) @_a
    (arguments [
      (binary_operator left: (call target: (identifier) @name (arguments (_)* @parameter)))
      (binary_operator
        left: (binary_operator
          left: (call target: (identifier) @name (arguments (_)* @parameter))))]))
  (#any-of? @_a "callback" "macrocallback")) @def.function @is.declaration
(unary_operator operator: "@" operand: (call target: (identifier) @name)
  (#not-match? @name "^((module|type)?doc|spec|typep?|opaque|(macro)?callback|impl|behaviour)$")
  (#not-match? @name "^(derive|compile|deprecated|dialyzer|(module|describe)?tag)$")
  (#not-match? @name "^(enforce_keys|optional_callbacks|(before|after)_compile)$")) @def.constant
(unary_operator operand: (call target: (_) @_a (arguments (alias) @base)) (#eq? @_a "behaviour"))
(unary_operator operand: (call target: (_) @_a (arguments (_ (quoted_content) @doc.later)))
  (#eq? @_a "doc"))
(unary_operator operand: (call target: (_) @_a (arguments (_ . (quoted_content) @doc.own)))
  (#eq? @_a "moduledoc"))
(call target: (_) @_d (arguments . (string) @name) (do_block) @body
  (#any-of? @_d "test" "property")) @def.test

(call target: (_) @_d (arguments . (alias) @path)
  (#any-of? @_d "use" "require" "import")) @import.only
(call target: (_) @_d (arguments . (alias) @path .) (#eq? @_d "import")) @import.all
(call target: (_) @_d
  (arguments . (alias) @path
    (keywords (pair key: (_) @_k value: (list (keywords (pair key: (_) @name))))))
  (#eq? @_d "import") (#match? @_k "^only:")) @import.name
$EXCEPT = (keywords (pair key: (_) @_k value: (list (keywords (pair key: (_) @name)))))
(call target: (_) @_d (arguments . (alias) @path $EXCEPT) (#eq? @_d "import")
  (#match? @_k "^except:")) @import.except
(call target: (_) @_d (arguments . (alias) @path (keywords (pair key: (_) @_k))) (#eq? @_d "import")
  (#match? @_k "^except:")) @import.all
(call target: (_) @_d
  (arguments . [(alias) @path (dot left: (alias) @path right: (tuple (alias) @name))])
  (#eq? @_d "alias")) @import
(call target: (_) @_d (arguments . (alias) @path (keywords (pair value: (alias) @alias)))
  (#any-of? @_d "alias" "require")) @import.name
(call target: (_) @_d (arguments . (dot left: (identifier) right: (alias) @name) @value .)
  (#eq? @_d "alias")) @def.binding

; Quoted code is run in another module.
(call target: (_) @_d [(do_block) (arguments)] @scope.object (#eq? @_d "quote"))
(call target: (identifier) @_d
  (arguments . [
    (call (arguments (_) @parameter))
    (binary_operator left: (call (arguments (_) @parameter)) operator: "when")])
  (#match? @_d "^def(p|macrop?|guardp?|delegate|np?)?$"))
(arguments (binary_operator operator: "\\\\") @parameter.optional)
; In a typespec, what looks like a call is a type.
(unary_operator operand: (call target: (_) @_a) @skip
  (#any-of? @_a "spec" "type" "typep" "opaque" "callback" "macrocallback"))

(alias) @ref.always
(call target: (_) @_d (arguments (alias) @ref.plain)
  (#any-of? @_d "defmodule" "defprotocol" "alias" "import" "require" "use"))
(dot left: (alias) @ref.plain right: (tuple))
(dot right: [(alias) @ref.plain (tuple (alias) @ref.plain)])
(unary_operator operator: "@" operand: (identifier)) @ref
((identifier) @self.type (#eq? @self.type "__MODULE__"))
(dot left: (_) @object right: [(identifier) (alias)] @name) @member
(call target: (identifier) @ref @callee) @call
(call target: (_) @callee (arguments)? @arguments (do_block)? @argument) @call
; `&name/1`, and `a |> name`
(unary_operator operator: "&"
  operand: (binary_operator left: [(identifier) @ref (call)] @call operator: "/"
    right: (integer) @count))
(binary_operator left: (_) @argument operator: "|>" right: (identifier) @ref @call)
(binary_operator left: (_) @argument operator: "|>"
  right: (call target: (_) @callee (arguments)? @arguments)) @call
