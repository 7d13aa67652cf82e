# Run after linking: copies ${libraries} into ${folder}, which programs built at once may share.
file(LOCK ${folder}/.dlls.lock)
file(COPY ${libraries} DESTINATION ${folder})
