# "make image" and the release compile the program first, so that the build needs no base image.
FROM scratch
ARG PROGRAM=dist/image/healthgate
COPY ${PROGRAM} /healthgate
USER 65532:65532
ENTRYPOINT ["/healthgate"]
