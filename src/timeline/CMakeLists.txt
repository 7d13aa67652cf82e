target_sources(latido_core PRIVATE
    timeline.c arrivals.c cues.c edit.c guesses.c mail.c moment.c script.c snapshots.c)
latido_folders(match)
