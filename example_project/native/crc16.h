/* CRC-16/CCITT-FALSE, computed piece by piece. */

#ifndef FRAMELINK_CRC16_H
#define FRAMELINK_CRC16_H

#include <stddef.h>
#include <stdint.h>

/* The state of one checksum. */
struct crc16 {
    uint16_t value;
};

/* Start a new checksum. */
void crc16_init(struct crc16 *crc);

/* Take in `length` more bytes. */
void crc16_update(struct crc16 *crc, const uint8_t *bytes, size_t length);

#endif
