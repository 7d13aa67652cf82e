latido_test(math SOURCES math.c)
