### The standard rules for shops, equipment, fighting and healing, in Spanish. It is model-translated, and no native speaker has reviewed it.

## Conjuros

words-class-mage = mago, maga
words-class-cleric = clérigo, clériga
words-topic-magic = magia, maná
topic-magic =
    Magos y clérigos aprenden { LINK("conjuros", "spells") } al subir de nivel, y las demás clases, técnicas como #epatada#n. Elige con { LINK("clase", "class") }.
    #elanzar proyectil mágico a rata#n gasta maná, y basta con #elanzar proy rata#n. El maná vuelve solo, y más deprisa al { LINK("descansar", "rest") }. { LINK("efectos", "affects") } muestra lo que te afecta.
    Un conjuro nuevo falla a veces, hasta que lo puedas { LINK("practicar", "practice") } con un maestro. Con un entrenador puedes { LINK("entrenar", "train") } cuerpo y mente, y un sanador te puede { LINK("curar", "heal") } por oro.
    Cualquiera puede #ebeber#n una poción, #erecitar#n un pergamino, #eapuntar#n con una varita o #eagitar#n un bastón.
mana-score = Maná        { $mp }/{ $maxmp }
mana-restored = Se te despeja la mente. ({ $mp }/{ $maxmp } de maná)

words-command-cast = lanzar, conjurar
usage-cast = lanzar CONJURO [a OBJETIVO]
help-cast = Lanza un conjuro que conoces. Su nombre puede abreviarse o ir entre comillas. Sin objetivo, va a tu enemigo o a ti.
cast-what = ¿Lanzar qué? Escribe { LINK("conjuros", "spells") } para ver los tuyos.
cast-unknown = Ese conjuro no existe. Escribe { LINK("conjuros", "spells") } para ver los tuyos.
cast-not-known = No conoces { $spell }.
cast-too-soon = Aprenderás { $spell } en el nivel { $level }.
cast-busy = Cada cosa a su tiempo.
cast-cooling =
    { $count ->
        [one] Podrás volver a usar { $spell } en un segundo.
       *[other] Podrás volver a usar { $spell } en { $count } segundos.
    }
cast-no-mana = Eso cuesta { $cost } de maná, y tienes { $mp }.
cast-at-whom = ¿Contra quién?
cast-on-what = ¿Sobre cuál de tus cosas?
cast-no-foes = Aquí no hay nada contra lo que luchar.
cast-not-self = Te arrepentirías.
cast-only-self = Eso solo funciona sobre ti.
cast-failed =
    { $skill ->
        [true] Te sale mal: { $spell }.
       *[other] Pierdes la concentración al lanzar { $spell }. ({ $mp }/{ $maxmp } de maná)
    }
cast-done =
    { $skill ->
        [true] Usas { $spell }.
       *[other] Lanzas { $spell }. ({ $mp }/{ $maxmp } de maná)
    }
cast-done-at =
    { $skill ->
        [true] Usas { $spell } sobre { $target }.
       *[other] Lanzas { $spell } sobre { $target }. ({ $mp }/{ $maxmp } de maná)
    }
cast-seen =
    { $skill ->
        [true] { $who } usa { $spell }.
       *[other] { $who } lanza { $spell }.
    }
cast-seen-at =
    { $skill ->
        [true] { $who } usa { $spell } sobre { $target }.
       *[other] { $who } lanza { $spell } sobre { $target }.
    }
cast-seen-at-you =
    { $skill ->
        [true] { $who } usa { $spell } sobre ti.
       *[other] { $who } lanza { $spell } sobre ti.
    }
spell-healed = Recuperas { $health } de salud. ({ $hp }/{ $maxhp })
spell-resisted = { $who } se resiste.
spell-resisted-self = Te resistes.
spell-goes-nowhere = Te quedas donde estás.
spell-vanishes = { $who } se desvanece.
spell-learned = #gHas aprendido { $spell }.#k
spell-about =
    { $id ->
        [magic_missile] un dardo de fuerza
        [chill_touch] daña y resta fuerza
        [burning_hands] un abanico de llamas
        [lightning_bolt] mucho daño
        [fireball] un gran daño
        [acid_blast] un daño terrible
        [cause_light] una herida pequeña
        [earthquake] daña a todas las criaturas presentes
        [flamestrike] un gran daño
        [harm] un daño terrible
        [cure_light] cura un poco
        [cure_serious] cura más
        [cure_critical] cura mucho
        [heal] cura las peores heridas
        [cure_poison] acaba con el veneno
        [cure_blindness] acaba con la ceguera
        [remove_curse] acaba con una maldición o la debilidad
        [armor] más armadura
        [bless] golpes más certeros y fuertes
        [shield] más armadura y evasión
        [stone_skin] mucha más armadura, solo para ti
        [protection] suaviza todo daño
        [sanctuary] reduce todo daño a la mitad
        [giant_strength] más fuerza
        [haste] más golpes
        [invisibility] las criaturas no te ven hasta que atacas
        [infravision] ves en la oscuridad
        [sleep] un enemigo duerme hasta que lo hieren
        [poison] daña poco a poco
        [blindness] un enemigo lucha mal
        [weaken] resta fuerza
        [curse] expone a un enemigo a los conjuros
        [dispel_magic] acaba con los efectos de un enemigo
        [word_of_recall] te lleva adonde empieza el juego
        [teleport] te lleva a algún lugar cercano
        [identify] muestra qué hace una cosa
        [kick] un golpe más
        [bash] aturde un momento
        [trip] desequilibra a un enemigo
        [ray_of_truth] daña y deslumbra a los malvados
        [holy_word] daña a todas las criaturas malvadas presentes
        [calm] los enemigos dejan de golpear un momento
        [recharge] rellena una varita o un bastón, una vez
        [create_water] rellena una bebida corriente
        [create_spring] crea un manantial que cura un poco
        [continual_light] crea una luz duradera
        [farsight] muestra quién hay hasta a tres salas
        [steal] arrebata oro
        [peek] muestra lo que lleva alguien
        [lore] muestra qué hace una cosa
        [shocking_grasp] una descarga
        [colour_spray] daña y deslumbra
        [energy_drain] daña y resta maná
        [chain_lightning] un gran daño a todas las criaturas presentes
        [cause_serious] una herida profunda
        [cause_critical] una herida grave
        [call_lightning] mucho daño a todas las criaturas presentes
        [heat_metal] daña y resta armadura
        [demonfire] un daño terrible
        [dispel_evil] daña a los malvados
        [dispel_good] daña a los bondadosos
        [faerie_fire] hace más vulnerable a un enemigo
        [slow] un enemigo golpea menos
        [plague] una enfermedad larga que debilita
        [charm_person] una criatura te sirve un tiempo
        [cure_disease] acaba con la peste
        [cancellation] acaba con tus propios efectos
        [frenzy] golpes más fuertes y menos armadura
        [enchant_weapon] mejora un arma para siempre
        [enchant_armor] mejora una armadura para siempre
        [create_food] crea una hogaza
        [detect_invis] aciertas a los invisibles
        [faerie_fog] delata a los invisibles
        [detect_magic] señala las cosas mágicas
        [detect_evil] señala a los malvados
        [detect_good] señala a los bondadosos
        [detect_poison] señala las cosas envenenadas
        [know_alignment] distingue el bien del mal
        [backstab] un gran golpe
        [dirt] un enemigo falla más
        [hide] las criaturas no reparan en ti
        [sneak] las criaturas no reparan en ti
        [berserk] golpes más fuertes y menos armadura
       *[other] { "" }
    }
identify-heading = { $thing }:
identify-plain = { $thing } es justo lo que parece.

words-command-spells = conjuros, hechizos
usage-spells = conjuros
help-spells = Muestra los conjuros y técnicas de tu clase, con su coste y su probabilidad de éxito.
spells-heading = Tienes { $mp } de { $maxmp } de maná. Tus conjuros y técnicas:
spells-line = { $spell } { $cost } de maná, { $chance } %  { $about }
spells-line-later = { $spell } en el nivel { $level }
spells-none = No tienes conjuros ni técnicas. Vienen con la { LINK("clase", "class") }.
spells-menu = Conjuros
skill-usage = { $verb } [OBJETIVO]

words-command-kick = patada, patear
usage-kick = patada [CRIATURA]
help-kick = Un golpe más, para guerreros, monjes y montaraces.

words-command-bash = embestida, embestir
usage-bash = embestida [CRIATURA]
help-bash = Un golpe de guerrero, que aturde un momento.

words-command-trip = zancadilla
usage-trip = zancadilla [CRIATURA]
help-trip = Desequilibra a un enemigo. Para pícaros y montaraces.

## Pergaminos, varitas y bastones

words-command-recite = recitar
usage-recite = recitar PERGAMINO [a OBJETIVO]
help-recite = Lanza los conjuros de un pergamino, que se gasta.
recite-what = ¿Qué pergamino quieres recitar?
recite-done = Recitas { $thing }.
recite-seen = { $player } recita { $thing }.
recite-menu = Recitar

words-command-zap = apuntar
usage-zap = apuntar [OBJETIVO] [con VARITA]
help-zap = Gasta una carga de una varita: la que nombres, sostengas o lleves.
zap-what = ¿Con qué varita?
zap-done = Apuntas con { $thing }.
zap-seen = { $player } apunta con { $thing }.
zap-menu = Apuntar

words-command-brandish = agitar
usage-brandish = agitar [BASTÓN]
help-brandish = Gasta una carga de un bastón, que daña a todas las criaturas presentes o ayuda a todos los jugadores.
brandish-what = ¿Qué bastón quieres agitar?
brandish-done = Agitas { $thing }.
brandish-seen = { $player } agita { $thing }.
brandish-menu = Agitar
device-cannot =
    { $type ->
        [scroll] { $thing } no es un pergamino.
        [wand] { $thing } no es una varita.
       *[other] { $thing } no es un bastón.
    }
device-spent = No hay magia en { $thing }.
device-crumbles = { $thing } se deshace en polvo.

## Maestros, entrenadores y sanadores

words-command-practice = practicar
usage-practice = practicar [CONJURO]
help-practice = Gasta una sesión con un maestro, para que un conjuro o técnica falle menos. Sin más, muestra lo que sabes. Cada nivel trae tres sesiones.
practice-heading = Sesiones de práctica que te quedan: { $count }.
practice-line = { $spell } { $chance } %
practice-unknown = No conoces nada con ese nombre. Escribe { LINK("practicar", "practice") } para ver lo que sabes.
practice-no-teacher = Aquí nadie enseña { $spell }.
practice-mastered = Ya dominas { $spell }.
practice-none-left = No te quedan sesiones de práctica. Cada nivel trae más.
practice-done = Practicas { $spell }, y ya funciona el { $chance } % de las veces. Sesiones que te quedan: { $count }.
practice-menu = Practicar

words-command-train = entrenar
usage-train = entrenar [ATRIBUTO]
help-train = Gasta una sesión con un entrenador, para subir para siempre un atributo, tu salud o tu maná. Cada nivel trae una sesión.
words-train-strength = fuerza
words-train-intelligence = inteligencia
words-train-wisdom = sabiduría
words-train-dexterity = destreza
words-train-constitution = constitución
words-train-maxhp = salud
words-train-maxmp = maná
train-list = Sesiones de entrenamiento que te quedan: { $count }. Puedes entrenar { $stats }.
train-no-trainer = Aquí no hay ningún entrenador.
train-at-most = Entrenar ya no puede mejorar tu { $stat }.
train-none-left = No te quedan sesiones de entrenamiento. Cada nivel trae una.
train-done = #gTu { $stat } aumenta.#k Sesiones que te quedan: { $count }.
train-menu = Entrenar

words-command-heal = curar
usage-heal = curar [CONJURO]
help-heal = Muestra los conjuros que vende un sanador, o compra uno.
heal-nobody = Aquí no hay ningún sanador.
heal-heading = { $who } ofrece esto. Escribe #ecurar#n y un nombre para comprarlo:
heal-line = { $spell }: { $price } de oro
heal-needless = No necesitas { $spell }.
heal-menu = Ver al sanador
