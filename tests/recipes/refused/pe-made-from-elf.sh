#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "an EFI program keeps its pointers in ELF relocations, and one leads to another function"}
# An EFI application made as gnu-efi makes them: a shared ELF file, converted by objcopy, that applies its own .rela.
cat > crt.c <<'X'
#include <elf.h>
#pragma GCC visibility push(hidden)
extern char ImageBase[]; extern Elf64_Dyn _DYNAMIC[];
int efi_main(void);
__attribute__((ms_abi)) int _start(void) {
  Elf64_Rela *r = 0; long n = 0;
  for (Elf64_Dyn *d = _DYNAMIC; d->d_tag; d++)
    if (d->d_tag == DT_RELA) r = (void *)(ImageBase + d->d_un.d_ptr); else if (d->d_tag == DT_RELASZ) n = d->d_un.d_val / sizeof *r;
  for (; n--; r++) *(char **)(ImageBase + r->r_offset) = ImageBase + r->r_addend;
  return efi_main();
}
__asm__(".section .reloc,\"a\"; .long 0x1000, 12; .word 0, 0; .text");
X
cat > efi.lds <<'X'
ENTRY(_start)
SECTIONS { . = 0; ImageBase = .; .hash : { *(.hash) } .gnu.hash : { *(.gnu.hash) }
 . = ALIGN(4096); .text : { *(.text .text.*) }
 . = ALIGN(4096); .reloc : { *(.reloc) }
 . = ALIGN(4096); .data : { *(.rodata*) *(.got.plt) *(.got) *(.data*) *(.bss) }
 . = ALIGN(4096); .dynamic : { *(.dynamic) }
 . = ALIGN(4096); .rela : { *(.rela.*) }
 . = ALIGN(4096); .dynsym : { *(.dynsym) } . = ALIGN(4096); .dynstr : { *(.dynstr) } /DISCARD/ : { *(.eh_frame .note* .comment) } }
X
echo 'int red(void) { return 1; }' > red.c
echo 'int blue(void) { return 2; }' > blue.c
cat > main.c <<'X'
int red(void), blue(void);
int (*handler)(void) = USE;
int efi_main(void) { return handler() * 100 + red() * 10 + blue(); }
X
echo '{ local: *; };' > local.map
cc="gcc -O2 -fpic -ffreestanding -fno-stack-protector -mno-red-zone -c"
$cc crt.c red.c blue.c
side() { $cc -DUSE=$2 main.c; ld -shared -Bsymbolic --version-script local.map -T efi.lds crt.o main.o $2.o $3.o -o app.so
  objcopy -j .text -j .data -j .dynamic -j .dynsym -j .rela -j .reloc --target efi-app-x86_64 app.so $1/out; }
side a red blue; side b blue red
