package org.gatebeat.bytebeat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

class PlayerTest {
    /** Bodies of functions that Rhino alone refuses or gets wrong. */
    private static final List<String> MENDED = """
            r=[];for(let i=0;i<3;i++)r.push(()=>i);return r.map(f=>f())
            r=[];for(let i=0;i<3;i++){const k=i*2;let j;j??=i;r.push(()=>k+j)};return r.map(f=>f())
            r=[];for(const [x,y] of [[1,2],[3,4]]){r.push(()=>x+y)};return r.map(f=>f())
            r=[];for(let i=0;i<6;i++){r.push(()=>i);i++;if(i==3)continue};return r.map(f=>f())
            r=[];for(let i=0;i<2;i++)for(let j=0,k=j+i;j<2;j++)r.push(()=>-i+''+j+k);return r.map(f=>f())
            let i=7,s=0;for(let i=0,j=i+2;i<j;i++)s++;return s
            let a=1;{const a=2;{const a=3}};return a
            r=[];for(let n of [[2,3],[1]]){var [x,z=7]=n;r.push(x+z)};return r
            r=[];for(let n of [{x:1,z:3},{x:1}]){const {x,z=7}=n;r.push(x+z)};return r
            function* g(){for(var i=0;;)yield i++};var [a,b]=new Set([1,2]),[c,d]=g();return [a,b,c,d]
            f=(a=-1,...r)=>-a*-r.length*++a;return f(void 0,2,3)
            o={k:2,f(a,b){return this.k*a+b}};return o.f(...[-1],-3)+o['f'](-1,...[2])+Math.max(...[Math.min(...[4,5]),1])
            return ((a,...b)=>b)(1,2,3)+'(...q)=> const'
            return ['🎵'.length*2,2*3**2,2*-3,'3'*/*c*/'4']
            return 5n*7n
            try{null.x}catch{const o={A:Array};return new o.A(...[1,2],3).length*2}
            class A{constructor(x){this.x=x} get y(){return this.x*2} m(a){return a+this.y+'}'}};return new A(2).m(1)
            class A{v=3;w=this.v+1;u;static s=5;static f(){return 1}m(){return this.w+A.s+A.f()}};for(k in new A)r=k;return new A().m()+r
            A=class{constructor(x=2){this.x=x}m(){return 1}};class B extends A{constructor(...a){super(...a)}m(){return super.m()+this.x}};class C extends B{constructor(){super()}};return [new B(4).m(),new C().m(),new C instanceof A]
            a=-1;b=0;return 1/(a*b)
            return [(-.5).toString(2),Math.sin(4).toString(16),1e21.toString(7),(-255).toString(16),Math.log2(2**29)]
            return eval('s=0;for(let i=0;i<3;i++){const k=i;s+=k};s')+Function('a','s=0;for(const x of a)s+=x;return s')([1,2])
            return new Uint8Array(new Uint16Array([258]).buffer)[0]
            m=2147483647;a=b=c=m;d=~m;e=[m,m,m];o={p:m,q:d};a++;--d;e[0]++;o.q--;return [a,++b,c++,c,d,++e[1],e[1+1]++,e,o.p++,o.p,o.q]
            s='.1';z=-0;i=0;e=[[5]];for(j=0,k=9;j<3;j++,k--);return [s++,s,1/z++,e[i++][0]--*2,e,i,j,k,2*++i*i--,-i++,++i**2,eval('i++'),i-- -1]
            r=[];const a=1,[b,c=2]=[3];for(f of [()=>a=2,()=>a++,()=>--b,()=>[c]=[1],()=>({a}={a:4}),()=>a||=2,a=>++a,()=>{let b;b=1}])try{f(1);r.push(0)}catch(e){r.push(e.name)};return r+a+b+c
            const e=1,o={e};o.e=2;try{null.x}catch(e){e=3};for(const i of [1])o.e+=i;{let [e]=[4];e++};(({e})=>e=5)(o);return o.e+e
            """.lines().toList();

    @Test
    void everyKnownSongMatchesItsHash() throws IOException {
        List<Songs.Known> songs = Songs.known();
        assertThat(songs).hasSize(300);
        assertThat(songs.parallelStream()
                        .filter(known -> !Songs.hashes(
                                        Songs.played(known.song(), 0, Songs.HASHED),
                                        known.song().mode())
                                .equals(known.hashes())))
                .isEmpty();
    }

    @Test
    void mendedConstructsGiveWhatNodeGives(@TempDir Path folder) throws IOException {
        Files.write(folder.resolve("bodies"), MENDED);
        String node = Outside.run(
                folder,
                "node",
                "-e",
                "for (const body of fs.readFileSync('bodies', 'utf8').trim().split(/\\r?\\n/)) console.log('' + Function(body)())");
        assertThat(MENDED.stream().map(PlayerTest::evaluate))
                .containsExactlyElementsOf(node.lines().toList());
    }

    @Test
    void anUpdateThatStartsALineDoesNotContinueTheOneBefore() {
        assertThat(evaluate("a=b=1\n++a\nb++<2&&a++\nreturn [a,b]")).isEqualTo("3,2");
    }

    /** Each song is given with the values that it has from the start. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a=t+1,b=a*2,a+b; 3 6 9
            t?0:a=5,a; 5 5 5
            t==0&&(a=5),t||(b=1),a+b; 6 6 6
            a=t?a+2:1; 1 3 5
            b=a|0,a=t+1,b; 0 1 2
            t=t+'1',a=t,a+=2,a; 12 112 212
            b=window.a|0,a=t+1,b; 0 1 2
            r=[[1,2,3],[4,5,6]][0],r[0]++; 1 1 1
            [1,2,3,4,5,6][0]++; 1 1 1
            [1,2,3,4,5,6]['pop'](); 6 6 6
            [[1,2,3],[4,,-6*2]][1][t]; 4 0 244
            """)
    void shortcutsChangeNoSample(String code, String bytes) {
        float[] pairs = Songs.played(Song.parse(code), 0, 3);
        assertThat(IntStream.range(0, 3).mapToObj(t -> "" + ByteSound.quantise(pairs[2 * t])))
                .containsExactly(bytes.split(" "));
    }

    @Test
    void whatCannotBeMendedIsRefused() {
        assertThatThrownBy(() -> evaluate("[z=7]=[3]")).hasMessageContaining("default value");
        assertThatThrownBy(() -> evaluate("({a=1})=>a")).hasMessageContaining("arrow function");
        assertThatThrownBy(() -> evaluate("try{eval('[z=7]=[3]')}catch(e){}")).hasMessageContaining("default value");
    }

    @Test
    void noJavaIsInReach() {
        assertThat(evaluate("return typeof java+typeof Packages+typeof JavaImporter+typeof getClass+typeof load"))
                .isEqualTo("undefined".repeat(5));
        assertThat(evaluate("try{null.x}catch(e){return typeof e.rhinoException+typeof e.javaException}"))
                .isEqualTo("undefined".repeat(2));
    }

    @Test
    void damagedTextIsMendedOrGetsAPlacedFault() {
        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < 2000; trial++) {
            StringBuilder code = new StringBuilder(MENDED.get(random.nextInt(MENDED.size())));
            int at = random.nextInt(code.length());
            code.replace(
                    at,
                    at + random.nextInt(4),
                    List.of("", "...", "const ", "\n", "=>", "(", "*").get(random.nextInt(7)));
            Song song = new Song(code.toString(), Mode.FUNC, 8000);
            Source source = new Source(song);
            try {
                assertThat(Mender.of(song).mended().lines())
                        .hasSameSizeAs(source.text().lines().toList());
            } catch (Syntax.Fault fault) {
                assertThat(source.explain(fault)).hasMessageContaining("column").hasMessageEndingWith("^");
            }
        }
    }

    @Test
    void modesAndNaNFollowTheirRules() {
        assertThat(first("257.9", Mode.BYTE)).isEqualTo(-127 / 128f);
        assertThat(first("-1", Mode.SIGNED)).isEqualTo(-1 / 128f);
        assertThat(first("NaN", Mode.BYTE)).isEqualTo(-1);
        assertThat(first("NaN", Mode.SIGNED)).isEqualTo(-1);
        assertThat(first("NaN", Mode.FLOAT)).isZero();
        assertThat(first("7", Mode.FLOAT)).isOne();
        assertThat(Songs.played(new Song("return (s,r)=>[s,1/r]", Mode.FUNC, 4), 2, 1))
                .containsExactly(0.5f, 0.25f);
    }

    @Test
    void variablesStartUndefinedAndThrownTextHoldsTheSample() {
        Song song = new Song("n=(n||0)+.25,t==1?(()=>{throw 'hello'})():n", Mode.FLOAT, 8000);
        assertThat(Songs.played(song, 0, 3)).containsExactly(.25f, .25f, .25f, .25f, .75f, .75f);
    }

    private static float first(String code, Mode mode) {
        return Songs.played(new Song(code, mode, 8000), 0, 1)[0];
    }

    private static String evaluate(String body) {
        try (Context context = Sandbox.create()) {
            Scriptable scope = context.initSafeStandardObjects();
            SongMath.install(scope, 1);
            Digits.install(context, scope);
            return Context.toString(context.evaluateString(scope, "(function(){" + body + "})()", "test", 1, null));
        }
    }
}
