latido_test(tanks-rules SOURCES rules.c LIBRARIES tanks_rules)
