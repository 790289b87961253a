package reference

import "sslspeed/timing"

// runs returns the figures as their tables had them, without the rows that were all zero.
func runs() []run {
	return []run{
		// A Core 2 Quad under 32-bit Windows.
		{
			name:   "core2-q6600",
			method: timing.Counted,
			clock:  timing.Wall,
			facts: timing.Facts{
				Program: "OpenSSL", Version: "0.9.8l", Built: "Mon Nov 23 13:16:03 2009",
				Options: "bn(64,32) md2(int) rc4(idx,int) des(idx,cisc,4,long) aes(partial) idea(int) blowfish(idx)",
				Compiler: "cl /MD /Ox /O2 /Ob2 /W3 /WX /Gs0 /GF /Gy /nologo -DOPENSSL_SYSNAME_WIN32 -DWIN32_LEAN_AND_MEAN -DL_ENDIAN " +
					"-DDSO_WIN32 -D_CRT_SECURE_NO_DEPRECATE -D_CRT_NONSTDC_NO_DEPRECATE -DOPENSSL_CPUID_OBJ " +
					"-DOPENSSL_IA32_SSE2 -DAES_ASM -DBN_ASM -DOPENSSL_BN_ASM_PART_WORDS -DOPENSSL_BN_ASM_MONT -DMD5_ASM " +
					"-DSHA1_ASM -DRMD160_ASM -DOPENSSL_USE_APPLINK -I. /Fdout32dll -DOPENSSL_NO_SEED -DOPENSSL_NO_RC5 " +
					"-DOPENSSL_NO_MDC2 -DOPENSSL_NO_CMS -DOPENSSL_NO_JPAKE -DOPENSSL_NO_CAPIENG -DOPENSSL_NO_KRB5 " +
					"-DOPENSSL_NO_DYNAMIC_ENGINE",
				Timer: "ftime", Processor: "Intel Core 2 Quad Q6600", System: "windows/386",
			},
			sizes: []int{16, 64, 256, 1024, 8192},
			rows: []row{
				{"md2", rates{1383690, 2845280, 3869400, 4252380, 4378190}},
				{"md4", rates{27286680, 88832970, 231529630, 383479220, 474603000}},
				{"md5", rates{23066220, 77039220, 199758490, 335544320, 421141290}},
				{"hmac-md5", rates{25999090, 84376520, 214234200, 344944050, 421141290}},
				{"sha1", rates{24683270, 76355520, 179699730, 273578740, 322871610}},
				{"rmd160", rates{17881390, 47721860, 96510910, 129179720, 143395010}},
				{"rc4", rates{228479040, 252023670, 263172020, 275352310, 267068070}},
				{"des-cbc", rates{53824880, 56365580, 56958800, 57113930, 57269900}},
				{"des-ede3-cbc", rates{20336020, 20689620, 20628540, 20747060, 20808440}},
				{"idea-cbc", rates{42356010, 44366560, 44930950, 44924930, 44924930}},
				{"rc2-cbc", rates{20051650, 20727970, 20890570, 20910100, 20910100}},
				{"bf-cbc", rates{86951110, 92563950, 93362360, 94174660, 94201100}},
				{"cast5-cbc", rates{83551870, 89122000, 89837840, 90224340, 90248610}},
				{"aes-128-cbc", rates{65472060, 103755200, 121310310, 127100120, 130106370}},
				{"aes-192-cbc", rates{78106220, 98055030, 105252300, 107374180, 108450010}},
				{"aes-256-cbc", rates{54233770, 79834480, 89837840, 93779850, 95028130}},
				{"camellia-128-cbc", rates{68618470, 72051600, 72801980, 73039690, 73055590}},
				{"camellia-192-cbc", rates{53151330, 55061420, 55489390, 55498560, 55775320}},
				{"camellia-256-cbc", rates{53151330, 54926230, 55489390, 55636600, 55636600}},
				{"sha256", rates{16244400, 37941410, 66642370, 83070950, 89574030}},
				{"sha512", rates{10424520, 41498230, 68829600, 100229800, 115924800}},
				{"aes-128-ige", rates{105783200, 115466040, 116065140, 117364230, 118650750}},
				{"aes-192-ige", rates{92157190, 99420540, 99420540, 100824620, 101772620}},
				{"aes-256-ige", rates{81640950, 86951110, 87290410, 88023170, 88721400}},
				{"rsa512", rates{3686.7, 39929.9}},
				{"rsa1024", rates{710.8, 13107.0}},
				{"rsa2048", rates{109.8, 3676.8}},
				{"rsa4096", rates{15.2, 953.4}},
				{"dsa512", rates{4018.2, 3495.0}},
				{"dsa1024", rates{1336.6, 1164.9}},
				{"dsa2048", rates{374.3, 317.7}},
			},
		},
		// One NetBSD machine: the base system's build, and then its package.
		{
			name:   "netbsd-base",
			method: timing.Timed,
			clock:  timing.CPU,
			facts: timing.Facts{
				Program: "OpenSSL", Version: "0.9.4", Built: "Fri Jul 14 11:37:17 JST 2000",
				Options:  "bn(32,32) md2(int) rc4(ptr,int) des(ptr,risc1,16,long) idea(int) blowfish(idx)",
				Compiler: "cc -O2 -Werror",
				System:   "netbsd/386",
			},
			sizes: []int{8, 64, 256, 1024, 8192},
			rows: []row{
				{"des-cbc", rates{2459200, 2630100, 2664190, 2663760, 2664440}},
				{"des-ede3-cbc", rates{803950, 817860, 823210, 820900, 821920}},
			},
		},
		{
			name:   "netbsd-package",
			method: timing.Timed,
			clock:  timing.CPU,
			facts: timing.Facts{
				Program: "OpenSSL", Version: "0.9.5a", Built: "Fri Jul 14 19:57:45 JST 2000",
				Options: "bn(64,32) md2(int) rc4(idx,int) des(ptr,risc1,16,long) idea(int) blowfish(idx)",
				Compiler: "gcc -fPIC -DPIC -DBN_ASM -DL_ENDIAN -DTERMIOS -O3 -fomit-frame-pointer -m486 -Wall -DSHA1_ASM -DMD5_ASM " +
					"-DRMD160_ASM",
				System: "netbsd/386",
			},
			sizes: []int{8, 64, 256, 1024, 8192},
			rows: []row{
				{"des-cbc", rates{8325550, 9219930, 9288460, 9389400, 9362290}},
				{"des-ede3-cbc", rates{3120660, 3296770, 3307840, 3324590, 3314900}},
			},
		},
		// Another NetBSD machine, with the generated assembly and without it.
		{
			name:  "netbsd-asm",
			clock: timing.CPU,
			facts: timing.Facts{
				Program: "OpenSSL", Version: "0.9.8g", Built: "Wed Apr 9 19:09:48 CEST 2008",
				Options: "bn(64,32) md2(int) rc4(idx,int) des(ptr,risc1,16,long) aes(partial) blowfish(idx)",
				Compiler: "gcc -fPIC -DOPENSSL_PIC -DOPENSSL_THREADS -pthread -D_THREAD_SAFE -D_REENTRANT -DDSO_DLFCN -DHAVE_DLFCN_H " +
					"-O2 -mmmx -msse -mtune=pentium3 -march=pentium3 -pipe -O2 -DL_ENDIAN -DTERMIOS -O3 -fomit-frame-pointer " +
					"-Wall -DOPENSSL_BN_ASM_PART_WORDS -DOPENSSL_IA32_SSE2 -DSHA1_ASM -DMD5_ASM -DRMD160_ASM -DAES_ASM",
				Timer: "getrusage", System: "netbsd/386",
			},
			sizes: []int{16, 64, 256, 1024, 8192},
			rows: []row{
				{"md2", rates{434550, 938390, 1322920, 1474750, 1525560}},
				{"md4", rates{2936950, 10678820, 33880370, 73907260, 112942800}},
				{"md5", rates{2446630, 8884570, 27089530, 54867740, 77392820}},
				{"hmac-md5", rates{4300140, 14269690, 37790810, 64430430, 78934130}},
				{"sha1", rates{2330370, 7787090, 20313700, 33964940, 42288170}},
				{"rmd160", rates{2176580, 6816740, 16250080, 24889270, 29489080}},
				{"rc4", rates{54190070, 59411690, 64501920, 65627580, 65356250}},
				{"des-cbc", rates{10401240, 10936550, 11114070, 11159790, 11172150}},
				{"des-ede3-cbc", rates{3812780, 3877460, 3892220, 3895630, 3902020}},
				{"rc2-cbc", rates{4541740, 4685710, 4730380, 4741900, 4745030}},
				{"bf-cbc", rates{16107710, 17396000, 17788750, 17846960, 17860440}},
				{"cast5-cbc", rates{10813950, 11496370, 11741260, 11802920, 11818630}},
				{"aes-128-cbc", rates{14118300, 18684010, 20378220, 20882260, 21036990}},
				{"aes-192-cbc", rates{12594250, 16125210, 17368750, 17739900, 17856180}},
				{"aes-256-cbc", rates{7513700, 12240350, 14472070, 15195730, 15428800}},
				{"sha256", rates{2093470, 4898160, 8788320, 10959060, 11818320}},
				{"sha512", rates{536200, 2145430, 3209750, 4469840, 5047970}},
				{"aes-128-ige", rates{16487530, 18226460, 18649770, 18805120, 18899450}},
				{"aes-192-ige", rates{14482320, 15786880, 16132040, 16246870, 16308830}},
				{"aes-256-ige", rates{12930880, 13914390, 14192730, 14283420, 14307470}},
				{"rsa512", rates{296.7, 3523.5}},
				{"rsa1024", rates{62.5, 1313.7}},
				{"rsa2048", rates{11.0, 404.4}},
				{"rsa4096", rates{1.6907, 117.7}},
				{"dsa512", rates{368.4, 317.3}},
				{"dsa1024", rates{135.2, 113.5}},
				{"dsa2048", rates{41.3, 34.0}},
			},
		},
		{
			name:  "netbsd-noasm",
			clock: timing.CPU,
			facts: timing.Facts{
				Program: "OpenSSL", Version: "0.9.8e", Built: "NetBSD 4.99.59",
				Options:  "bn(32,32) md2(int) rc4(ptr,int) des(ptr,risc2,16,long) aes(partial) blowfish(ptr2)",
				Compiler: "gcc version 4.1.3 20080202 (prerelease) (NetBSD nb1 20080202)",
				Timer:    "getrusage", System: "netbsd/386",
			},
			sizes: []int{16, 64, 256, 1024, 8192},
			rows: []row{
				{"md2", rates{228050, 499680, 712550, 797220, 825350}},
				{"md4", rates{1746840, 6542360, 22014260, 53183880, 90428890}},
				{"md5", rates{1433610, 5388230, 18128710, 44047330, 75136590}},
				{"hmac-md5", rates{3702160, 12634400, 34891580, 62310310, 79734670}},
				{"sha1", rates{1460680, 4869970, 13367110, 23700130, 30590600}},
				{"rmd160", rates{1428360, 4807770, 13057140, 22848220, 29218870}},
				{"rc4", rates{19089830, 20811860, 21556170, 21749320, 21821010}},
				{"des-cbc", rates{5253600, 5499350, 5570910, 5588370, 5588480}},
				{"des-ede3-cbc", rates{1939700, 1980330, 1994290, 1997850, 1998190}},
				{"rc2-cbc", rates{4107530, 4211940, 4245590, 4254050, 4256660}},
				{"bf-cbc", rates{14113050, 15338910, 15796570, 15885730, 16023060}},
				{"cast5-cbc", rates{9524420, 10050520, 10228360, 10272190, 10274890}},
				{"aes-128-cbc", rates{8614420, 9246850, 9407470, 9454910, 9460080}},
				{"aes-192-cbc", rates{7309990, 7928380, 8080990, 8125000, 8131640}},
				{"aes-256-cbc", rates{6633210, 7040170, 7138770, 7166860, 7170470}},
				{"sha256", rates{1230400, 3402230, 7052890, 9629270, 10784970}},
				{"sha512", rates{416970, 1668300, 2893170, 4286260, 4981620}},
				{"rsa512", rates{285.6, 3155.6}},
				{"rsa1024", rates{61.1, 1200.9}},
				{"rsa2048", rates{10.7, 384.7}},
				{"rsa4096", rates{1.6843, 114.8}},
				{"dsa512", rates{363.5, 297.3}},
				{"dsa1024", rates{132.7, 110.7}},
				{"dsa2048", rates{41.0, 34.0}},
			},
		},
	}
}
