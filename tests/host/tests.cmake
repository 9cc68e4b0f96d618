# What the tests of a host's additions need beyond the library.
if(TARGET host_recording)
    target_link_libraries(host_recording PRIVATE thorp_session_objects)
endif()
