;;; @NAME@, a bird patch from Gatebeat. In Snd, load this file, then give a start in seconds and a gain:
;;;
;;;   (with-sound (:srate @RATE@) (@NAME@ 0 1))

(require snd-ws.scm)

(define @NAME@
  ;; A syllable is (start seconds voices bands takes).
  ;; A voice is (pitch level partials (rate depth phase) (rate depth phase) (width depth)),
  ;; where the last three are its vibrato, tremolo and roughness.
  ;; A band of noise is (centre width level), and a take (delay gain semitones).
  ;; An envelope is a number, or (seconds value seconds value ...).
  (let ((syllables
        '(@SYLLABLES@))
        ;; Each is (delay gain).
        (echoes
        '(@ECHOES@))
        (noise (make-float-vector @TABLE_SIZE@)))

    (define (curve points time)
      (if (number? points) points (envelope-interp (max time (car points)) points)))

    (define (wobble time rate depth phase)
      (+ 1 (* depth (sin (* 2 pi (+ phase (* rate time)))))))

    ;; Fades what would alias.
    (define (audible hertz)
      (max 0 (min 1 (/ (- @FADE_TO@ (/ hertz (min *clm-srate* @RATE@))) (- @FADE_TO@ @FADE_FROM@)))))

    ;; A cubic B-spline through the random numbers.
    (define (spline place)
      (let* ((at (floor place))
             (x (- place at))
             (a (noise (modulo at @TABLE_SIZE@)))
             (b (noise (modulo (+ at 1) @TABLE_SIZE@)))
             (c (noise (modulo (+ at 2) @TABLE_SIZE@)))
             (d (noise (modulo (+ at 3) @TABLE_SIZE@))))
        (/ (+ a (* 4 b) c (* x (+ (* 3 (- c a)) (* x (+ (* 3 (+ a (* -2 b) c)) (* x (+ (- d a) (* 3 (- b c))))))))) 6)))

    ;; Each source is a function of the time in the note and the time in the call.
    (define (voice ratio pitch level partials vibrato tremolo roughness)
      (let ((turns 0.0) (before #f) (width (car roughness)))
        (lambda (time clock)
          (let ((hertz (* ratio (curve pitch time) (apply wobble time vibrato))))
            (set! turns (if before (+ turns (/ (+ before hertz) 2 *clm-srate*)) (* hertz time)))
            (set! before hertz)
            (do ((weights partials (cdr weights))
                 (harmonic 1 (+ harmonic 1))
                 (wave 0.0 (+ wave (* (curve (car weights) time)
                                      (audible (* harmonic hertz))
                                      (cos (* 2 pi harmonic turns))))))
                ((null? weights)
                 (* wave
                    (curve level time)
                    (apply wobble time tremolo)
                    (+ 1 (* (cadr roughness) (spline (+ (* @STRIDE@ (floor width)) (* 2 width clock))))))))))))

    (define (band centre width level)
      (lambda (time clock)
        (let ((place (+ (* @STRIDE@ (floor centre)) (* 2 width clock)))
              (radians (* 2 pi centre clock)))
          (* (curve level time)
             (audible (+ centre (/ width 2)))
             (+ (* (spline place) (cos radians)) (* (spline (+ place (/ @TABLE_SIZE@ 2))) (sin radians)))))))

    (define (play direct amplitude start seconds voices bands takes)
      (for-each
       (lambda (take)
         (let ((onset (+ start (car take)))
               (gain (* amplitude (cadr take)))
               (sources (append (map (lambda (each) (apply voice (expt 2.0 (/ (caddr take) 12.0)) each)) voices)
                                (map (lambda (each) (apply band each)) bands))))
           (do ((frame (ceiling (* onset *clm-srate*)) (+ frame 1))
                (end (min (length direct) (* (+ onset seconds) *clm-srate*))))
               ((>= frame end))
             (let ((clock (/ frame 1.0 *clm-srate*)))
               (for-each (lambda (source)
                           (set! (direct frame) (+ (direct frame) (* gain (source (- clock onset) clock)))))
                         sources)))))
       takes))

    (do ((place 0 (+ place 1))
         (state @MULTIPLIER@ (modulo (* state @MULTIPLIER@) @MODULUS@)))
        ((= place @TABLE_SIZE@))
      (set! (noise place) (* (- (/ (* 2.0 state) @MODULUS@) 1) @HEIGHT@)))

    (lambda (start amplitude)
      (let* ((frames (round (* @SECONDS@ *clm-srate*)))
             (origin (seconds->samples start))
             (direct (make-float-vector frames))
             (echoed (make-float-vector (+ frames 1 (seconds->samples (+ @RING@ 0.01))))))
        (for-each (lambda (syllable) (apply play direct amplitude syllable)) syllables)
        (for-each (lambda (echo)
                    (float-vector-add! echoed
                                       (float-vector-scale! (copy direct) (cadr echo))
                                       (round (* (car echo) *clm-srate*))))
                  echoes)
        ;; Echoes fade as the call ends.
        (do ((frame 0 (+ frame 1)))
            ((= frame frames))
          (outa (+ origin frame)
                (+ (direct frame) (* (echoed frame) (min 1 (/ (- frames frame) @ECHO_FADE@ *clm-srate*))))))))))
