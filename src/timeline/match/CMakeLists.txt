target_sources(latido_core PRIVATE
    wire.c track.c channel.c terms.c
    pace.c pending.c play.c seats.c desync.c referee.c host.c guest.c match.c
    bad_link.c)
