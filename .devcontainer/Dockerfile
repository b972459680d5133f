FROM debian:13
COPY --from=mambaorg/micromamba:2 /bin/micromamba /usr/local/bin/
COPY install-tools.sh /tmp/
RUN sh /tmp/install-tools.sh
ENV LANG=C.UTF-8
USER student
