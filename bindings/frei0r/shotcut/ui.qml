// The filter's panel in Shotcut. The build writes controls.js from the plug-in's list of controls.
import QtQuick 2.12
import QtQuick.Controls 2.12
import QtQuick.Layouts 1.12
import Shotcut.Controls 1.0 as Shotcut
import "controls.js" as Plugin

Item {
    id: panel

    // The playhead, in frames from the filter's start.
    readonly property int frame: Math.max(0, producer.position + producer.in - filter.in)
    readonly property int labelWidth: 80

    // Asks each row to show the filter's value.
    signal refresh()

    width: 400
    height: rows.implicitHeight + 16
    onFrameChanged: refresh()
    Component.onCompleted: {
        if (filter.isNew) {
            filter.set("preset", Plugin.presets[0]);
            Plugin.sliders.forEach(control => filter.set(control.name, control.neutral));
        }
        refresh();
    }
    onRefresh: {
        presetMenu.currentIndex = Plugin.presets.indexOf(filter.get("preset"));
        presetFile.text = filter.get("preset-file");
    }

    Connections {
        function onChanged() { panel.refresh(); }
        function onPropertyChanged() { panel.refresh(); }

        target: filter
    }

    ColumnLayout {
        id: rows

        anchors { left: parent.left; right: parent.right; top: parent.top; margins: 8 }

        RowLayout {
            Label { text: "Preset"; Layout.preferredWidth: panel.labelWidth }
            Shotcut.ComboBox {
                id: presetMenu

                model: Plugin.presets
                Layout.fillWidth: true
                onActivated: filter.set("preset", currentText)
            }
        }

        Repeater {
            model: Plugin.sliders

            RowLayout {
                id: row

                readonly property var control: modelData
                // Only the user's changes go to the filter.
                property bool isEditable: false

                function show() {
                    isEditable = false;
                    slider.value = filter.getDouble(control.name, panel.frame) * control.factor;
                    keyframesButton.checked = filter.keyframeCount(control.name) > 0;
                    isEditable = true;
                }

                function store(value) {
                    if (keyframesButton.checked)
                        filter.set(control.name, value, panel.frame);
                    else
                        filter.set(control.name, value);
                }

                Connections {
                    function onRefresh() { row.show(); }

                    target: panel
                }
                Label {
                    text: row.control.label
                    Layout.preferredWidth: panel.labelWidth

                    Shotcut.HoverTip { text: row.control.help }
                }
                Shotcut.SliderSpinner {
                    id: slider

                    minimumValue: row.control.min
                    maximumValue: row.control.max
                    decimals: row.control.decimals
                    suffix: " " + row.control.suffix
                    onValueChanged: if (row.isEditable) row.store(value / row.control.factor)
                }
                Shotcut.UndoButton { onClicked: row.store(row.control.neutral) }
                Shotcut.KeyframesButton {
                    id: keyframesButton

                    enabled: row.control.takesKeyframes
                    onToggled: {
                        const value = slider.value / row.control.factor;
                        const isKeyed = checked;
                        filter.resetProperty(row.control.name);
                        checked = isKeyed;
                        row.store(value);
                    }
                }
            }
        }

        RowLayout {
            Label { text: "Preset file"; Layout.preferredWidth: panel.labelWidth }
            TextField {
                id: presetFile

                selectByMouse: true
                Layout.fillWidth: true
                onEditingFinished: filter.set("preset-file", text)
            }
        }
    }
}
