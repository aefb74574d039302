package org.gatebeat.sid.compose.writes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.BadInputException;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.compose.Draft;
import org.gatebeat.sid.compose.MadeTunes;
import org.gatebeat.sid.compose.NextToken;
import org.gatebeat.sid.compose.Passages;
import org.gatebeat.sid.compose.Request;
import org.gatebeat.sid.machine.Video;
import org.junit.jupiter.api.Test;

class SteeringTest {
    private static final Commands OPENING = Commands.of(MadeTunes.riff(3), 150);

    private static WriteLog drawn(NextToken.Writer writer, int frames) {
        Request request = new Request(frames / Video.PAL.frameRate(), Sampling.PLAIN, Optional.empty());
        return ((Draft.Log) Commands.drawn(writer, Optional.of(OPENING), request, () -> false)
                        .content())
                .log();
    }

    @Test
    void aModelThatWritesNothingIsKeptGoing() {
        NextToken.Writer idle = new NextToken.Writer() {
            @Override
            public void force(int token) {}

            @Override
            public int draw() {
                return Commands.FRAME_MARK;
            }
        };
        WriteLog log = drawn(new Steering(idle, new SplittableRandom(1)), 600);
        assertThat(IntStream.range(0, 500)).allMatch(frame -> log.start(frame + 100) > log.start(frame));
    }

    @Test
    void damagedOpeningsAreRefused() {
        Request second = new Request(1, Sampling.PLAIN, Optional.empty());
        for (List<int[]> openings : List.of(List.<int[]>of(), List.of(new int[] {Commands.FRAME_MARK + 1}))) {
            Lstm model = Lstm.random(Listener.SHAPE, Map.of("openings", new Passages(openings).encode()), 1);
            assertThatThrownBy(() -> new WritesRepresentation().generate(model, second, new SplittableRandom(1)))
                    .isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void evenAnUntrainedModelKeepsToTheWaveformsOfItsOpening() {
        Lstm model = Lstm.random(Listener.SHAPE, Map.of(), 1);
        WriteLog log = drawn(new Improviser(model.sampler(), Sampling.PLAIN, new SplittableRandom(1)), 100);
        Set<Integer> heard = Arrays.stream(OPENING.opening())
                .filter(command -> command / Commands.VALUES == Layout.CONTROL)
                .mapToObj(command -> command % Commands.VALUES)
                .collect(Collectors.toSet());
        assertThat(IntStream.range(0, log.size())
                        .filter(write -> log.register(write) == Layout.CONTROL)
                        .map(log::value))
                .hasSizeGreaterThan(20)
                .isSubsetOf(heard);
    }
}
