if(TARGET latido)
    latido_test(play-time SOURCES time.c LIBRARIES latido::latido)
endif()
