/* The package's Grpc.Core is of gRPC 1.10, and the oldest native library that conda-forge has is 1.23. This stands
   between the two. */
#include <stddef.h>
#include <string.h>

void grpcsharp_init(void);
int grpcsharp_batch_context_recv_message_next_slice_peek(void *batch, size_t *size, char **slice);

/* 1.23 gives a message only slice by slice. */
void grpcsharp_batch_context_recv_message_to_buffer(void *batch, char *message, size_t total) {
    char *slice;
    for (size_t at = 0, size; grpcsharp_batch_context_recv_message_next_slice_peek(batch, &size, &slice); at += size) {
        if (at + size <= total) {
            memcpy(message + at, slice, size);
        }
    }
}

/* The package calls once more after it has shut gRPC down, which 1.23 survives only while someone else holds it. */
__attribute__((constructor)) static void hold_grpc(void) {
    grpcsharp_init();
}
