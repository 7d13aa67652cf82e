target_sources(latido_core PRIVATE
    bindings.c bindings_text.c controls.c input_queue.c state_guard.c
    bytes.c format_header.c format_tick.c journal.c replay.c
    inbox.c pool.c rewind.c rules.c sim.c sim_create.c snapshot.c sync_check.c tick.c
    tick_input.c)
