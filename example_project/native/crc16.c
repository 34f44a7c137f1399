/* The checksum, bit by bit: a table would not fit the smallest devices. */

#include "crc16.h"

#define POLYNOMIAL 0x1021

static uint16_t shift(uint16_t value)
{
    return (value & 0x8000) ? (value << 1) ^ POLYNOMIAL : value << 1;
}

void crc16_init(struct crc16 *crc)
{
    crc->value = 0xFFFF;
}

void crc16_update(struct crc16 *crc, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        crc->value ^= bytes[i] << 8;
        for (int bit = 0; bit < 8; bit++)
            crc->value = shift(crc->value);
    }
}
