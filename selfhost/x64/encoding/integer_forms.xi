// The forms of the general-purpose instructions, in the notation of `form.xi`. Of two rows that
// both fit an instruction, the first is the shorter.
module selfhost.x64.encoding.integer_forms

pub const INTEGER_FORMS: Str = "
mov m,r 89 b
mov r,m 8B b
mov o32,i32 B8
mov m,i C7 /0 b
mov o64,i64 B8 W
movzx r,m8 0F B6
movzx r,m16 0F B7 d
movsx r,m8 0F BE
movsx r,m16 0F BF d
movsxd r64,m32 63 W
lea r,M 8D
push o 50 q
push m FF /6 q
push s8 6A
push i 68 q
pop o 58 q
pop m 8F /0 q
call m FF /2 q
jmp m FF /4 q
ret - C3
ret i16 C2
add m,r 01 b
add r,m 03 b
add m,s8 83 /0
add m,i 81 /0 b
or m,r 09 b
or r,m 0B b
or m,s8 83 /1
or m,i 81 /1 b
adc m,r 11 b
adc r,m 13 b
adc m,s8 83 /2
adc m,i 81 /2 b
sbb m,r 19 b
sbb r,m 1B b
sbb m,s8 83 /3
sbb m,i 81 /3 b
and m,r 21 b
and r,m 23 b
and m,s8 83 /4
and m,i 81 /4 b
sub m,r 29 b
sub r,m 2B b
sub m,s8 83 /5
sub m,i 81 /5 b
xor m,r 31 b
xor r,m 33 b
xor m,s8 83 /6
xor m,i 81 /6 b
cmp m,r 39 b
cmp r,m 3B b
cmp m,s8 83 /7
cmp m,i 81 /7 b
test m,r 85 b
test r,m 85 b
test m,i F7 /0 b
inc m FF /0 b
dec m FF /1 b
not m F7 /2 b
neg m F7 /3 b
mul m F7 /4 b
imul m F7 /5 b
imul r,m 0F AF
imul r,m,s8 6B
imul r,m,i 69
div m F7 /6 b
idiv m F7 /7 b
rol m,i8 C1 /0 b
rol m,cl D3 /0 b
ror m,i8 C1 /1 b
ror m,cl D3 /1 b
rcl m,i8 C1 /2 b
rcl m,cl D3 /2 b
rcr m,i8 C1 /3 b
rcr m,cl D3 /3 b
shl m,i8 C1 /4 b
shl m,cl D3 /4 b
sal m,i8 C1 /4 b
sal m,cl D3 /4 b
shr m,i8 C1 /5 b
shr m,cl D3 /5 b
sar m,i8 C1 /7 b
sar m,cl D3 /7 b
set m8 0F 90 /0 +c
cmov r,m 0F 40 +c
bsf r,m 0F BC
bsr r,m 0F BD
popcnt r,m F3 0F B8
bswap o 0F C8 d
xchg r,m 87 b
xchg m,r 87 b
xadd m,r 0F C1 b
cmpxchg m,r 0F B1 b
cdq - 99
cqo - 99 W
syscall - 0F 05
ud2 - 0F 0B
cbw - 66 98
cwde - 98
cdqe - 98 W
cwd - 66 99
shld m,r,i8 0F A4
shld m,r,cl 0F A5
shrd m,r,i8 0F AC
shrd m,r,cl 0F AD
bt m,r 0F A3
bt m,i8 0F BA /4
bts m,r 0F AB
bts m,i8 0F BA /5
btr m,r 0F B3
btr m,i8 0F BA /6
btc m,r 0F BB
btc m,i8 0F BA /7
lzcnt r,m F3 0F BD
tzcnt r,m F3 0F BC
movbe r,M 0F 38 F0
movbe M,r 0F 38 F1
movnti M,r 0F C3 d
crc32 r32,m8 F2 0F 38 F0
crc32 r32,m32 F2 0F 38 F1
crc32 r64,m64 F2 0F 38 F1 W
adcx r,m 66 0F 38 F6 d
adox r,m F3 0F 38 F6 d
andn r,v,m 0F 38 F2 d vex
blsr v,m 0F 38 F3 /1 d vex
blsmsk v,m 0F 38 F3 /2 d vex
blsi v,m 0F 38 F3 /3 d vex
bextr r,m,v 0F 38 F7 d vex
bzhi r,m,v 0F 38 F5 d vex
pdep r,v,m F2 0F 38 F5 d vex
pext r,v,m F3 0F 38 F5 d vex
mulx r,v,m F2 0F 38 F6 d vex
shlx r,m,v 66 0F 38 F7 d vex
shrx r,m,v F2 0F 38 F7 d vex
sarx r,m,v F3 0F 38 F7 d vex
rorx r,m,i8 F2 0F 3A F0 d vex
cmpxchg8b M64 0F C7 /1
cmpxchg16b M128 0F C7 /1 W
movsb - A4
movsw - 66 A5
movsd - A5
movsq - A5 W
stosb - AA
stosw - 66 AB
stosd - AB
stosq - AB W
lodsb - AC
lodsw - 66 AD
lodsd - AD
lodsq - AD W
cmpsb - A6
cmpsq - A7 W
scasb - AE
scasq - AF W
nop - 90
nop m 0F 1F /0
pause - F3 90
leave - C9
pushfq - 9C
popfq - 9D
sahf - 9E
lahf - 9F
int3 - CC
int i8 CD
hlt - F4
cmc - F5
clc - F8
stc - F9
cli - FA
sti - FB
cld - FC
std - FD
cpuid - 0F A2
xgetbv - 0F 01 D0
rdtsc - 0F 31
rdtscp - 0F 01 F9
rdrand n 0F C7 /6
rdseed n 0F C7 /7
endbr64 - F3 0F 1E FA
lfence - 0F AE E8
mfence - 0F AE F0
sfence - 0F AE F8
clflush M8 0F AE /7
prefetchnta M8 0F 18 /0
prefetcht0 M8 0F 18 /1
prefetcht1 M8 0F 18 /2
prefetcht2 M8 0F 18 /3
prefetchw M8 0F 0D /1
fnstcw M16 D9 /7
fldcw M16 D9 /5
";
