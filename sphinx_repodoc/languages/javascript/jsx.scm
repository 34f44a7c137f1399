(jsx_opening_element name: (_) @nt)
(jsx_closing_element name: (_) @nt)
(jsx_self_closing_element name: (_) @nt)
(jsx_attribute (property_identifier) @na)
(html_character_reference) @ni
