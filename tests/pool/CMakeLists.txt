latido_test(pool SOURCES pool.c)
