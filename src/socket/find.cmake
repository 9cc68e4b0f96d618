# Finds libwebsockets and the TLS library that it was built with. Sets `sockets_found`, `socket_tls`
# to the latter's module, and `socket_needs` to what is lacking.
set(socket_needs "libwebsockets 4.0 or later")
thorp_find_modules(libwebsockets libwebsockets>=4.0)
if(NOT libwebsockets_FOUND)
    return()
endif()

find_file(lws_config lws_config.h HINTS ${libwebsockets_INCLUDE_DIRS} ${libwebsockets_INCLUDEDIR})
file(STRINGS ${lws_config} lws_features REGEX "^#define (LWS_WITH_|USE_WOLFSSL)")
unset(lws_config CACHE)
string(APPEND lws_features ";")

if(lws_features MATCHES "LWS_WITH_GNUTLS[ ;]")
    set(socket_tls gnutls)
elseif(lws_features MATCHES "LWS_WITH_TLS[ ;]" AND NOT lws_features MATCHES
       "(MBEDTLS|WOLFSSL|BEARSSL|SCHANNEL|OPENHITLS|BORINGSSL|AWSLC)[ ;]")
    set(socket_tls openssl)
else()
    set(socket_needs "a libwebsockets that is built with OpenSSL or GnuTLS")
    return()
endif()
set(socket_needs "the headers of ${socket_tls}, with which libwebsockets is built")
thorp_find_modules(${socket_tls} ${socket_tls})
set(sockets_found ${${socket_tls}_FOUND})
