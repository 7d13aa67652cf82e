latido_test(base SOURCES base.c)
latido_test(files SOURCES files.c)
