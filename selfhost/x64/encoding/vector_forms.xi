// The forms of the SSE, AVX, AES, carry-less multiplication and SHA instructions, in the notation
// of `form.xi`.
module selfhost.x64.encoding.vector_forms

pub const VECTOR_FORMS: Str = "
movaps x,w 0F 28 v2
movaps w,x 0F 29 v2
movups x,w 0F 10 v2
movups w,x 0F 11 v2
movss X,M32 F3 0F 10 v2
movss M32,X F3 0F 11 v2
movss X,u128 F3 0F 10 v3
movsd X,M64 F2 0F 10 v2
movsd M64,X F2 0F 11 v2
movsd X,u128 F2 0F 10 v3
movd X,m32 66 0F 6E v2
movd m32,X 66 0F 7E v2
movq X,w64 F3 0F 7E v2
movq w64,X 66 0F D6 v2
movq X,n64 66 0F 6E W v2
movq n64,X 66 0F 7E W v2
cvtsi2ss X,m F3 0F 2A d v3
cvtsi2sd X,m F2 0F 2A d v3
cvttss2si r,w32 F3 0F 2C d v2
cvttsd2si r,w64 F2 0F 2C d v2
cvtss2si r,w32 F3 0F 2D d v2
cvtsd2si r,w64 F2 0F 2D d v2
cvtss2sd X,w32 F3 0F 5A v3
cvtsd2ss X,w64 F2 0F 5A v3
ucomiss X,w32 0F 2E v2
ucomisd X,w64 66 0F 2E v2
comiss X,w32 0F 2F v2
comisd X,w64 66 0F 2F v2
addss X,w32 F3 0F 58 v3
addsd X,w64 F2 0F 58 v3
addps x,w 0F 58 v3
addpd x,w 66 0F 58 v3
mulss X,w32 F3 0F 59 v3
mulsd X,w64 F2 0F 59 v3
mulps x,w 0F 59 v3
mulpd x,w 66 0F 59 v3
subss X,w32 F3 0F 5C v3
subsd X,w64 F2 0F 5C v3
subps x,w 0F 5C v3
subpd x,w 66 0F 5C v3
minss X,w32 F3 0F 5D v3
minsd X,w64 F2 0F 5D v3
minps x,w 0F 5D v3
minpd x,w 66 0F 5D v3
divss X,w32 F3 0F 5E v3
divsd X,w64 F2 0F 5E v3
divps x,w 0F 5E v3
divpd x,w 66 0F 5E v3
maxss X,w32 F3 0F 5F v3
maxsd X,w64 F2 0F 5F v3
maxps x,w 0F 5F v3
maxpd x,w 66 0F 5F v3
sqrtss X,w32 F3 0F 51 v3
sqrtsd X,w64 F2 0F 51 v3
sqrtps x,w 0F 51 v2
sqrtpd x,w 66 0F 51 v2
andps x,w 0F 54 v3
andpd x,w 66 0F 54 v3
andnps x,w 0F 55 v3
andnpd x,w 66 0F 55 v3
orps x,w 0F 56 v3
orpd x,w 66 0F 56 v3
xorps x,w 0F 57 v3
xorpd x,w 66 0F 57 v3
unpcklps x,w 0F 14 v3
unpcklpd x,w 66 0F 14 v3
unpckhps x,w 0F 15 v3
unpckhpd x,w 66 0F 15 v3
cmpss X,w32,i8 F3 0F C2 v3
cmpsd X,w64,i8 F2 0F C2 v3
cmpps x,w,i8 0F C2 v3
cmppd x,w,i8 66 0F C2 v3
shufps x,w,i8 0F C6 v3
shufpd x,w,i8 66 0F C6 v3
haddps x,w F2 0F 7C v3
haddpd x,w 66 0F 7C v3
rcpss X,w32 F3 0F 53 v3
rcpps x,w 0F 53 v2
rsqrtss X,w32 F3 0F 52 v3
rsqrtps x,w 0F 52 v2
roundps x,w,i8 66 0F 3A 08 v2
roundpd x,w,i8 66 0F 3A 09 v2
roundss X,w32,i8 66 0F 3A 0A v3
roundsd X,w64,i8 66 0F 3A 0B v3
blendps x,w,i8 66 0F 3A 0C v3
blendpd x,w,i8 66 0F 3A 0D v3
dpps x,w,i8 66 0F 3A 40 v3
insertps X,w32,i8 66 0F 3A 21 v3
extractps m32,X,i8 66 0F 3A 17 v2
cvtdq2ps x,w 0F 5B v2
cvtps2dq x,w 66 0F 5B v2
cvttps2dq x,w F3 0F 5B v2
cvtdq2pd X,w64 F3 0F E6 v2
cvtps2pd X,w64 0F 5A v2
cvtpd2ps X,w128 66 0F 5A
cvttpd2dq X,w128 66 0F E6
vcvtdq2pd x,w128 F3 0F E6 vex L
vcvtps2pd x,w128 0F 5A vex L
vcvtpd2ps X,w 66 0F 5A vex L
vcvttpd2dq X,w 66 0F E6 vex L
movapd x,w 66 0F 28 v2
movapd w,x 66 0F 29 v2
movupd x,w 66 0F 10 v2
movupd w,x 66 0F 11 v2
movdqa x,w 66 0F 6F v2
movdqa w,x 66 0F 7F v2
movdqu x,w F3 0F 6F v2
movdqu w,x F3 0F 7F v2
movntdq M,x 66 0F E7 v2
movntps M,x 0F 2B v2
lddqu x,M F2 0F F0 v2
movlps X,M64 0F 12 v3
movlps M64,X 0F 13 v2
movhps X,M64 0F 16 v3
movhps M64,X 0F 17 v2
movlpd X,M64 66 0F 12 v3
movlpd M64,X 66 0F 13 v2
movhpd X,M64 66 0F 16 v3
movhpd M64,X 66 0F 17 v2
movhlps X,u128 0F 12 v3
movlhps X,u128 0F 16 v3
movddup X,w64 F2 0F 12 v2
movmskps r32,u 0F 50 v2
movmskpd r32,u 66 0F 50 v2
pmovmskb r32,u 66 0F D7 v2
ldmxcsr M32 0F AE /2 v2
stmxcsr M32 0F AE /3 v2
paddb x,w 66 0F FC v3
paddw x,w 66 0F FD v3
paddd x,w 66 0F FE v3
paddq x,w 66 0F D4 v3
paddsb x,w 66 0F EC v3
paddsw x,w 66 0F ED v3
paddusb x,w 66 0F DC v3
paddusw x,w 66 0F DD v3
psubb x,w 66 0F F8 v3
psubw x,w 66 0F F9 v3
psubd x,w 66 0F FA v3
psubq x,w 66 0F FB v3
psubsb x,w 66 0F E8 v3
psubsw x,w 66 0F E9 v3
psubusb x,w 66 0F D8 v3
psubusw x,w 66 0F D9 v3
pmullw x,w 66 0F D5 v3
pmulhw x,w 66 0F E5 v3
pmulhuw x,w 66 0F E4 v3
pmuludq x,w 66 0F F4 v3
pmaddwd x,w 66 0F F5 v3
psadbw x,w 66 0F F6 v3
pavgb x,w 66 0F E0 v3
pavgw x,w 66 0F E3 v3
pminub x,w 66 0F DA v3
pmaxub x,w 66 0F DE v3
pminsw x,w 66 0F EA v3
pmaxsw x,w 66 0F EE v3
pand x,w 66 0F DB v3
pandn x,w 66 0F DF v3
por x,w 66 0F EB v3
pxor x,w 66 0F EF v3
pcmpeqb x,w 66 0F 74 v3
pcmpeqw x,w 66 0F 75 v3
pcmpeqd x,w 66 0F 76 v3
pcmpgtb x,w 66 0F 64 v3
pcmpgtw x,w 66 0F 65 v3
pcmpgtd x,w 66 0F 66 v3
punpcklbw x,w 66 0F 60 v3
punpcklwd x,w 66 0F 61 v3
punpckldq x,w 66 0F 62 v3
punpcklqdq x,w 66 0F 6C v3
punpckhbw x,w 66 0F 68 v3
punpckhwd x,w 66 0F 69 v3
punpckhdq x,w 66 0F 6A v3
punpckhqdq x,w 66 0F 6D v3
packsswb x,w 66 0F 63 v3
packssdw x,w 66 0F 6B v3
packuswb x,w 66 0F 67 v3
pshufb x,w 66 0F 38 00 v3
phaddw x,w 66 0F 38 01 v3
phaddd x,w 66 0F 38 02 v3
pmaddubsw x,w 66 0F 38 04 v3
phsubw x,w 66 0F 38 05 v3
phsubd x,w 66 0F 38 06 v3
psignb x,w 66 0F 38 08 v3
psignw x,w 66 0F 38 09 v3
psignd x,w 66 0F 38 0A v3
pmulhrsw x,w 66 0F 38 0B v3
pmuldq x,w 66 0F 38 28 v3
pcmpeqq x,w 66 0F 38 29 v3
packusdw x,w 66 0F 38 2B v3
pcmpgtq x,w 66 0F 38 37 v3
pminsb x,w 66 0F 38 38 v3
pminsd x,w 66 0F 38 39 v3
pminuw x,w 66 0F 38 3A v3
pminud x,w 66 0F 38 3B v3
pmaxsb x,w 66 0F 38 3C v3
pmaxsd x,w 66 0F 38 3D v3
pmaxuw x,w 66 0F 38 3E v3
pmaxud x,w 66 0F 38 3F v3
pmulld x,w 66 0F 38 40 v3
aesenc x,w 66 0F 38 DC v3
aesenclast x,w 66 0F 38 DD v3
aesdec x,w 66 0F 38 DE v3
aesdeclast x,w 66 0F 38 DF v3
ptest x,w 66 0F 38 17 v2
pabsb x,w 66 0F 38 1C v2
pabsw x,w 66 0F 38 1D v2
pabsd x,w 66 0F 38 1E v2
psrlw x,w128 66 0F D1 v3
psrlw u,i8 66 0F 71 /2 vd
psraw x,w128 66 0F E1 v3
psraw u,i8 66 0F 71 /4 vd
psllw x,w128 66 0F F1 v3
psllw u,i8 66 0F 71 /6 vd
psrld x,w128 66 0F D2 v3
psrld u,i8 66 0F 72 /2 vd
psrad x,w128 66 0F E2 v3
psrad u,i8 66 0F 72 /4 vd
pslld x,w128 66 0F F2 v3
pslld u,i8 66 0F 72 /6 vd
psrlq x,w128 66 0F D3 v3
psrlq u,i8 66 0F 73 /2 vd
psllq x,w128 66 0F F3 v3
psllq u,i8 66 0F 73 /6 vd
pmovsxbw X,w64 66 0F 38 20 v2
vpmovsxbw x,w128 66 0F 38 20 vex L
pmovsxbd X,w32 66 0F 38 21 v2
vpmovsxbd x,w64 66 0F 38 21 vex L
pmovsxbq X,w16 66 0F 38 22 v2
vpmovsxbq x,w32 66 0F 38 22 vex L
pmovsxwd X,w64 66 0F 38 23 v2
vpmovsxwd x,w128 66 0F 38 23 vex L
pmovsxwq X,w32 66 0F 38 24 v2
vpmovsxwq x,w64 66 0F 38 24 vex L
pmovsxdq X,w64 66 0F 38 25 v2
vpmovsxdq x,w128 66 0F 38 25 vex L
pmovzxbw X,w64 66 0F 38 30 v2
vpmovzxbw x,w128 66 0F 38 30 vex L
pmovzxbd X,w32 66 0F 38 31 v2
vpmovzxbd x,w64 66 0F 38 31 vex L
pmovzxbq X,w16 66 0F 38 32 v2
vpmovzxbq x,w32 66 0F 38 32 vex L
pmovzxwd X,w64 66 0F 38 33 v2
vpmovzxwd x,w128 66 0F 38 33 vex L
pmovzxwq X,w32 66 0F 38 34 v2
vpmovzxwq x,w64 66 0F 38 34 vex L
pmovzxdq X,w64 66 0F 38 35 v2
vpmovzxdq x,w128 66 0F 38 35 vex L
psrldq u,i8 66 0F 73 /3 vd
pslldq u,i8 66 0F 73 /7 vd
pshufd x,w,i8 66 0F 70 v2
pshufhw x,w,i8 F3 0F 70 v2
pshuflw x,w,i8 F2 0F 70 v2
palignr x,w,i8 66 0F 3A 0F v3
pblendw x,w,i8 66 0F 3A 0E v3
pblendvb x,w,xmm0 66 0F 38 10
pblendvb x,w 66 0F 38 10
blendvps x,w,xmm0 66 0F 38 14
blendvps x,w 66 0F 38 14
blendvpd x,w,xmm0 66 0F 38 15
blendvpd x,w 66 0F 38 15
pextrb n32,X,i8 66 0F 3A 14 v2
pextrb M8,X,i8 66 0F 3A 14 v2
pextrw r32,u128,i8 66 0F C5 v2
pextrw M16,X,i8 66 0F 3A 15 v2
pextrd m32,X,i8 66 0F 3A 16 v2
pextrq m64,X,i8 66 0F 3A 16 W v2
pinsrb X,n32,i8 66 0F 3A 20 v3
pinsrb X,M8,i8 66 0F 3A 20 v3
pinsrw X,n32,i8 66 0F C4 v3
pinsrw X,M16,i8 66 0F C4 v3
pinsrd X,m32,i8 66 0F 3A 22 v3
pinsrq X,m64,i8 66 0F 3A 22 W v3
pcmpestrm X,w128,i8 66 0F 3A 60 v2
pcmpestri X,w128,i8 66 0F 3A 61 v2
pcmpistrm X,w128,i8 66 0F 3A 62 v2
pcmpistri X,w128,i8 66 0F 3A 63 v2
aesimc X,w128 66 0F 38 DB v2
aeskeygenassist X,w128,i8 66 0F 3A DF v2
pclmulqdq x,w,i8 66 0F 3A 44 v3
sha1nexte x,w 0F 38 C8
sha1msg1 x,w 0F 38 C9
sha1msg2 x,w 0F 38 CA
sha1rnds4 x,w,i8 0F 3A CC
sha256rnds2 x,w,xmm0 0F 38 CB
sha256rnds2 x,w 0F 38 CB
sha256msg1 x,w 0F 38 CC
sha256msg2 x,w 0F 38 CD
vzeroupper - 0F 77 vex
vzeroall - 0F 77 vex L
vpbroadcastb x,w8 66 0F 38 78 vex
vpbroadcastw x,w16 66 0F 38 79 vex
vpbroadcastd x,w32 66 0F 38 58 vex
vpbroadcastq x,w64 66 0F 38 59 vex
vbroadcastss x,w32 66 0F 38 18 vex
vbroadcastsd x,w64 66 0F 38 19 vex L
vbroadcastf128 x,M128 66 0F 38 1A vex L
vbroadcasti128 x,M128 66 0F 38 5A vex L
vinsertf128 x,h,w128,i8 66 0F 3A 18 vex L
vinserti128 x,h,w128,i8 66 0F 3A 38 vex L
vextractf128 w128,x,i8 66 0F 3A 19 vex L
vextracti128 w128,x,i8 66 0F 3A 39 vex L
vperm2f128 x,h,w,i8 66 0F 3A 06 vex L
vperm2i128 x,h,w,i8 66 0F 3A 46 vex L
vpermq x,w,i8 66 0F 3A 00 W vex L
vpermpd x,w,i8 66 0F 3A 01 W vex L
vpermd x,h,w 66 0F 38 36 vex L
vpermps x,h,w 66 0F 38 16 vex L
vpermilps x,w,i8 66 0F 3A 04 vex
vpermilpd x,w,i8 66 0F 3A 05 vex
vpblendd x,h,w,i8 66 0F 3A 02 vex
vblendvps x,h,w,z 66 0F 3A 4A vex
vblendvpd x,h,w,z 66 0F 3A 4B vex
vpblendvb x,h,w,z 66 0F 3A 4C vex
vpsrlvd x,h,w 66 0F 38 45 vex
vpsrlvq x,h,w 66 0F 38 45 W vex
vpsravd x,h,w 66 0F 38 46 vex
vpsllvd x,h,w 66 0F 38 47 vex
vpsllvq x,h,w 66 0F 38 47 W vex
vpmaskmovd x,h,M 66 0F 38 8C vex
vpmaskmovd M,h,x 66 0F 38 8E vex
vpmaskmovq x,h,M 66 0F 38 8C W vex
vpmaskmovq M,h,x 66 0F 38 8E W vex
vfmadd132ps x,h,w 66 0F 38 98 vex
vfmadd132pd x,h,w 66 0F 38 98 W vex
vfmadd132ss X,h128,w32 66 0F 38 99 vex
vfmadd132sd X,h128,w64 66 0F 38 99 W vex
vfmadd213ps x,h,w 66 0F 38 A8 vex
vfmadd213pd x,h,w 66 0F 38 A8 W vex
vfmadd213ss X,h128,w32 66 0F 38 A9 vex
vfmadd213sd X,h128,w64 66 0F 38 A9 W vex
vfmadd231ps x,h,w 66 0F 38 B8 vex
vfmadd231pd x,h,w 66 0F 38 B8 W vex
vfmadd231ss X,h128,w32 66 0F 38 B9 vex
vfmadd231sd X,h128,w64 66 0F 38 B9 W vex
vmovdqu64 x,w F3 0F 6F W Z
vmovdqu64 w,x F3 0F 7F W Z
vpbroadcastb x,n32 66 0F 38 7A Z
vbroadcasti32x4 x,M128 66 0F 38 5A Z
vextracti32x4 w128,x,i8 66 0F 3A 39 Z
vpaddd x,h,w 66 0F FE Z
vpxord x,h,w 66 0F EF Z
vprold h,w,i8 66 0F 72 /1 Z
vpshufd x,w,i8 66 0F 70 Z
vpclmulqdq x,h,w,i8 66 0F 3A 44 Z
";
